package hook

// loopNotes are the notes of np-hook-loopguard.
var loopNotes []Note
