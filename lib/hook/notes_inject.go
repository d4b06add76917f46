package hook

// injectionNotes are the notes of np-hook-inject.
var injectionNotes []Note
