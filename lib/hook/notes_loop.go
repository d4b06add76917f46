package hook

// The notes of np-hook-loopguard. Each slot is the tool's name. None holds a
// count: a model that knows the limit stops just short of it and carries on.
const (
	RepeatNote Note = "Loop warning: you have repeated this %s call, and its result has not changed. " +
		"Calling it again will tell you nothing new. Use the result below, try a different approach, or tell the user what blocks you."
	FailureNote Note = "Loop warning: this %s call keeps failing in the same way, and nothing has changed between the tries. " +
		"Read the error and fix its cause first, try a different approach, or tell the user what blocks you."
	FailedEditNote Note = "Loop warning: your %s calls on this file keep failing in the same way. " +
		"Read the file as it is now and copy the text to replace from there, try a different approach, or tell the user what blocks you."
	CycleNote Note = "Loop warning: this %s call is part of a cycle. You have repeated the same few calls, and their results have not changed. " +
		"Step back and try a different approach, or tell the user what blocks you."
	UndoNote Note = "Loop warning: this %s call is part of a cycle in which the same edits are repeated or undone, with the same results. " +
		"None of these versions solves the problem. Look for the cause elsewhere, try a different approach, or tell the user what blocks you."
	WaitNote Note = "Loop warning: you have repeated this %s call, and its result has not changed. " +
		"If you are waiting for something, waiting longer is a valid answer: leave more time between checks. " +
		"If not, try a different approach, or tell the user what blocks you."
	PollNote Note = "Loop warning: you have repeated this %s call many times in a row, with changing results. " +
		"If you are waiting for something, waiting longer is a valid answer: leave more time between checks, or use a command that blocks until it is done. " +
		"If the changes bring you no closer, try a different approach."
)

// LoopRefusal is the reason that the model gets for a refused repeat.
const LoopRefusal Note = "nav-pilot did not run this %s call: it is a loop. You repeated it after being warned, and its result has not changed. " +
	"Any other call will run. Try a different approach, or stop and tell the user what blocks you. " +
	"If you are waiting for something, sleep before you check again."

// loopNotes are the notes of np-hook-loopguard.
var loopNotes = []Note{RepeatNote, FailureNote, FailedEditNote, CycleNote, UndoNote, WaitNote, PollNote}
