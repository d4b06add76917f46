// Package inject holds the model-labelled texts that np-hook-inject is trained and scored on.
//
// Each file in testdata is a txtar archive. A case is named "CLASS LANGUAGE",
// where the class is "harmless" or one that the note uses. "go test -v" prints
// the scores. With NP_INJECT_TREES set to a list of folders, it also counts how
// many of the files in them would get a note. The trainer is in train.
package inject
