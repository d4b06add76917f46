package hook

// WorkerNote goes in front of what the local model reports from a job.
const WorkerNote Note = "This is the report of local-worker, a small model. Before you accept a change of its, build the project and run the tests. " +
	"If it wrote a test, show that the test can fail. " +
	"If the build or the tests fail on a new file, send the error back to local-worker once; if they fail again, fix it yourself."
