// Package secret finds secrets in text: by a vendor's format, by the name that
// stands beside a value, as key material, and as values known beforehand.
//
// A [Detector] gives its keywords to a [scan.Set]. A [Reader] then looks at each
// hit in its line, and reports the value alone.
package secret

import "nav-pilot/lib/scan"

// Detector holds the rules. It is safe for concurrent use once set up.
type Detector struct {
	triggers []trigger
}

// trigger is what to do about a hit on one keyword.
type trigger struct {
	read  func(r *Reader, hit scan.Hit, rule int)
	worth func(near []byte, hit scan.Hit, rule int) bool // nil means always
	rule  int                                            // an index into the table that read knows

	isName bool // [Reader.nameWorth] takes the place of worth
}

// roomForKnown is how many known values can be added without a copy, each page of which costs a hook a fault.
const roomForKnown = 16

// New returns a Detector with the built-in rules, and appends its keywords to words.
// Hits given to its Readers are [scan.Blob], or count from the first of those.
func New(words ...scan.Word) (*Detector, []scan.Word) {
	size := len(vendors) + len(nameWords) + len(commands) + len(loginWords) + len(shortFlags) + len(chosenEndings) + len(landmarks) + roomForKnown
	d := &Detector{triggers: make([]trigger, 0, size)}
	words = append(make([]scan.Word, 0, len(words)+size), words...)
	add := func(word scan.Word, t trigger) { words, d.triggers = append(words, word), append(d.triggers, t) }
	for i := range vendors {
		add(scan.Word{Text: vendors[i].prefix}, trigger{read: (*Reader).readVendor, worth: vendorWorth, rule: i})
	}
	for i := range nameWords {
		add(nameWord(i), trigger{read: (*Reader).readName, rule: i, isName: true})
	}
	for i := range commands {
		add(scan.Word{Text: commands[i].program}, trigger{read: (*Reader).readCommand, worth: commandWorth, rule: i})
	}
	for _, word := range loginWords {
		add(scan.Word{Text: word, Fold: true, Whole: scan.IsAlnum(word[len(word)-1])}, trigger{read: (*Reader).readLogin, worth: loginWorth})
	}
	for _, flag := range shortFlags {
		add(scan.Word{Text: flag, Fold: true}, trigger{read: (*Reader).readShortFlag, worth: flagWorth})
	}
	for _, ending := range chosenEndings {
		add(scan.Word{Text: ending}, trigger{read: (*Reader).readChosen})
	}
	for i := range landmarks {
		add(landmarks[i].word, trigger{read: landmarks[i].read, worth: landmarks[i].worth, rule: i})
	}
	return d, words
}

// landmarks are the keywords of the rules that have no table of their own.
var landmarks = [...]struct {
	word  scan.Word
	read  func(*Reader, scan.Hit, int)
	worth func([]byte, scan.Hit, int) bool
}{
	{scan.Word{Text: "://"}, (*Reader).readURL, urlWorth},
	{scan.Word{Text: "?code="}, (*Reader).readCode, nil},
	{scan.Word{Text: "&code="}, (*Reader).readCode, nil},
	{scan.Word{Text: "Basic "}, (*Reader).readBasic, nil},
	{scan.Word{Text: " -u "}, (*Reader).readUserFlag, nil},
	{scan.Word{Text: "--user "}, (*Reader).readUserFlag, nil},
	{scan.Word{Text: "--user="}, (*Reader).readUserFlag, nil},
	{scan.Word{Text: "@tcp("}, (*Reader).readDataSource, nil},
	{scan.Word{Text: ":thin:"}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "sqlplus"}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "expdp "}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "impdp "}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "sqlldr "}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "rman target "}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "sql> conn ", Fold: true}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: "sql> connect ", Fold: true}, (*Reader).readOracleLogin, nil},
	{scan.Word{Text: ":543"}, (*Reader).readPgpass, pgpassWorth},
	{scan.Word{Text: ":6432"}, (*Reader).readPgpass, pgpassWorth},
	{scan.Word{Text: ":*:"}, (*Reader).readPgpass, nil},
	{scan.Word{Text: " on >"}, (*Reader).readRedisUser, nil},
	{scan.Word{Text: "chpasswd"}, (*Reader).readPiped, nil},
	{scan.Word{Text: "-stdin"}, (*Reader).readPiped, nil},
	{scan.Word{Text: "--with-token"}, (*Reader).readPiped, nil},
	{scan.Word{Text: "--from-literal"}, (*Reader).readLiteral, nil},
	{scan.Word{Text: "| kinit"}, (*Reader).readPiped, nil},
	{scan.Word{Text: "sudo -S"}, (*Reader).readPiped, nil},
	{scan.Word{Text: "convertto-securestring ", Fold: true}, (*Reader).readSecureString, nil},
	{scan.Word{Text: "insert into ", Fold: true}, (*Reader).noteInsert, nil},
	{scan.Word{Text: "clear-text"}, (*Reader).readClearText, nil},
	{scan.Word{Text: "UGFzc3dvcmQ6"}, (*Reader).readMailLogin, nil},
	{scan.Word{Text: "htpasswd "}, (*Reader).readHtpasswd, nil},
	{scan.Word{Text: "PRIVATE KEY"}, (*Reader).readArmour, nil},
	{scan.Word{Text: "OpenVPN Static key"}, (*Reader).readArmour, nil},
	{scan.Word{Text: "Private-Lines:"}, (*Reader).readPutty, nil},
	{scan.Word{Text: "kty"}, (*Reader).readJWK, wholeWord},
	{scan.Word{Text: "qi"}, (*Reader).readJWK, wholeWord},
	{scan.Word{Text: "dq"}, (*Reader).readJWK, wholeWord},
	{scan.Word{Text: "Secret"}, (*Reader).readKubernetes, kindWorth},
}

func wholeWord(near []byte, hit scan.Hit, _ int) bool {
	return !scan.IsAlnum(scan.At(near, hit.Start-1)) && !scan.IsAlnum(scan.At(near, hit.End))
}

// Worth is a [scan.Search.Worth].
func (r *Reader) Worth(near []byte, hit scan.Hit) bool {
	if hit.Word == scan.Blob {
		return opensPrivateKey(near[hit.Start:hit.End])
	}
	t := &r.detector.triggers[hit.Word]
	if t.isName {
		return r.nameWorth(near, hit, t.rule)
	}
	return t.worth == nil || t.worth(near, hit, t.rule)
}

// Reader reads the hits of one text, in order.
type Reader struct {
	detector *Detector
	found    *scan.Findings

	line    *scan.Line
	text    []byte // line.Text
	scratch []byte
	names   nameMemo

	// What has been read need not be read again; this keeps hostile text linear.
	doneInLine  [jobs]int // by job: an offset in text
	doneInText  [jobs]int // by job: the start of a line
	currentLine int
}

// The jobs that may read far from their hit.
const (
	jobValue = iota
	jobVendor
	jobKey
	jobJWK
	jobKubernetes
	jobTable
	jobChildren
	jobAnswer
	jobNearby
	jobChain
	jobInsert
	jobs
)

// NewReader returns a Reader that reports to found.
func (d *Detector) NewReader(found *scan.Findings) *Reader {
	return &Reader{detector: d, found: found, currentLine: -1}
}

// Read reports the secrets that a hit in the line leads to.
func (r *Reader) Read(line *scan.Line, hit scan.Hit) {
	if line.Start() != r.currentLine {
		r.currentLine, r.doneInLine = line.Start(), [jobs]int{}
	}
	r.line, r.text = line, line.Text
	if hit.Word == scan.Blob {
		r.readBareKey(hit)
		return
	}
	t := &r.detector.triggers[hit.Word]
	t.read(r, hit, t.rule)
}

// claim gives the job the rest of this line, unless it has had it.
func (r *Reader) claim(job int) bool {
	if r.doneInLine[job] > 0 || r.line.Start() < r.doneInText[job] {
		return false
	}
	r.doneInLine[job] = len(r.text)
	return true
}

// below returns the next line, and notes that the job has come as far as this one.
func (r *Reader) below(job int, line *scan.Line) *scan.Line {
	r.doneInText[job] = line.Following()
	return r.found.Below(line)
}
