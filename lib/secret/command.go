package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// command is a program that takes a password after a flag whose name says nothing.
type command struct {
	program string
	flags   string // each between spaces
	after   byte   // the password follows this byte of the flag's value
	glued   bool   // the value is only ever glued to the flag
}

var commands = [...]command{
	{program: "curl", flags: " -u --user -U --proxy-user -su -sSu ", after: ':'},
	{program: "http ", flags: " -a --auth ", after: ':'},
	{program: "mysql", flags: " -p ", glued: true},
	{program: "mariadb", flags: " -p ", glued: true},
	{program: "mongo", flags: " -p "},
	{program: "sshpass", flags: " -p "},
	{program: " login ", flags: " -p "},
	{program: "redis-cli", flags: " -a "},
	{program: "valkey-cli", flags: " -a "},
	{program: "ldap", flags: " -w "},
	{program: "sqlcmd", flags: " -P "},
	{program: "mosquitto_", flags: " -P "},
	{program: "ipmitool", flags: " -P "},
	{program: "cqlsh", flags: " -p "},
	{program: "cypher-shell", flags: " -p "},
	{program: "rabbitmqadmin", flags: " -p "},
	{program: "zip ", flags: " -P "},
	{program: "7z ", flags: " -p ", glued: true},
	{program: "openssl ", flags: " -k -K "},
	{program: "ssh-keygen", flags: " -N -P "},
	{program: "gh secret set", flags: " -b --body "},
	{program: "codecov", flags: " -t "},
	{program: "isql", flags: " -P "},
	{program: "lftp", flags: " -u ", after: ','},
	{program: "smbclient", flags: " -U ", after: '%'},
}

var byCommand = &scan.Rule{Kind: "secret", Name: "command line"}

func commandWorth(near []byte, hit scan.Hit, _ int) bool {
	end := scan.Skip(near, hit.End-1, func(c byte) bool { return scan.IsLower(c) || c == '_' || c == '-' || c == '.' })
	if rest := near[hit.End:]; bytes.IndexByte(rest, '\n') >= 0 && bytes.IndexByte(rest, '-') < 0 {
		return false
	}
	return end == len(near) || near[end] == ' ' || field.IsQuote(near[end]) || near[end] == ','
}

// arguments yields the words of a command line, or of a printed list of arguments.
func arguments(text []byte, at int, yield func(value) bool) {
	for {
		if at = scan.Skip(text, at, func(c byte) bool { return scan.IsBlank(c) || c == ',' }); at >= len(text) {
			return
		}
		v := value{start: at, end: scan.Skip(text, at, func(c byte) bool { return c > ' ' && !field.IsQuote(c) })}
		if field.IsQuote(text[at]) {
			v = quotedValue(text, at)
			at = v.end + 1
		} else if at = v.end; v.end == v.start {
			at++
		} else if text[v.end-1] == ',' || text[v.end-1] == ';' {
			v.end--
		}
		if !yield(v) {
			return
		}
	}
}

func (r *Reader) readCommand(hit scan.Hit, rule int) {
	const reach, continuations = 1024, 16
	c := &commands[rule]
	// The next run of the same program reads its own arguments.
	if size := bytes.Index(r.text[hit.End:min(len(r.text), hit.End+32)], []byte(c.program)); size >= 0 && bytes.IndexByte(r.text[hit.End:hit.End+size], '-') < 0 {
		return
	}
	line, at := r.line, scan.Skip(r.text, scan.Skip(r.text[:min(len(r.text), hit.End+field.MaxName)], hit.End-1, isURLSafe), field.IsQuote)
	for range continuations {
		text := line.Text[:min(len(line.Text), at+reach)]
		v, found := c.flagValue(text, at)
		if size := bytes.IndexByte(text[v.start:v.end], c.after); c.after != 0 {
			v.start, found = v.start+size+1, found && size >= 0
		}
		// -p is also a port, and a port mapping.
		if content := text[v.start:v.end]; found && scan.At(content, 0) != '-' && len(bytes.Trim(content, "0123456789:./tcp")) > 0 && isPassword(content) {
			r.found.Report(line, v.start, v.end, byCommand)
		}
		if found || !bytes.HasSuffix(text, []byte(`\`)) {
			return
		} else if line = r.found.Below(line); line == nil {
			return
		}
		at = field.Margin(line.Text)
	}
}

// flagValue returns the value of the first of the command's flags, before any next command.
func (c *command) flagValue(text []byte, at int) (result value, found bool) {
	isFlag := func(word []byte) bool {
		return scan.At(word, 0) == '-' && strings.Contains(c.flags, " "+string(word)+" ")
	}
	flagged := false
	arguments(text, at, func(v value) bool {
		word := text[v.start:v.end]
		switch {
		case flagged:
			result, found = v, true
		case isFlag(word):
			flagged = !c.glued || field.IsQuote(scan.At(text, v.end))
		case len(word) > 2 && word[1] != '-' && isFlag(word[:2]) && (c.glued || c.after != 0 || !isWords(word[2:])):
			result, found = value{start: v.start + 2, end: v.end}, true
		}
		return !found && (v.quoted || string(word) != "|" && string(word) != "&&")
	})
	return result, found
}

// readPiped handles `echo PASSWORD | docker login --password-stdin` and its like.
func (r *Reader) readPiped(hit scan.Hit, _ int) {
	last := r.pipedInto(hit.Start + 1)
	if r.text[hit.Start] == 'c' {
		last.start += bytes.IndexByte(r.text[last.start:last.end], ':') + 1
	}
	r.reportPassword(last.start, last.end, byCommand)
}

// pipedInto returns what echo or printf feeds to the command that text[at] is in. It is empty if nothing.
func (r *Reader) pipedInto(at int) (last value) {
	from := max(at-2*judged, 0)
	before := r.text[from:at]
	if bytes.IndexByte(before, '|') < 0 {
		return last
	}
	before = before[:bytes.LastIndexByte(before, '|')]
	if echo := max(bytes.LastIndex(before, []byte("echo ")), bytes.LastIndex(before, []byte("printf "))); echo >= 0 {
		arguments(r.text[:from+len(before)], from+echo+len("echo "), func(v value) bool { last = v; return true })
	}
	return last
}

// readLiteral handles the values of `kubectl create secret`, whose keys need not sound secret.
func (r *Reader) readLiteral(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+maxLogin)]
	key := scan.Skip(text, min(hit.End+1, len(text)), field.IsQuote)
	equals := field.NameEnd(text, key)
	if scan.At(text, equals) != '=' || equals+1 == len(text) || describingTails.Has(lastWord(text[key:equals])) || !r.createsSecret(hit.Start) {
		return
	}
	if v, ok := valueAt(text, equals+1, key); ok && v.end-v.start >= 8 && lookOf(text[v.start:v.end]) >= lookMixed {
		if !v.quoted {
			v.end = bareEnd(text, v.start, key, len(text))
		}
		r.found.Report(r.line, v.start, v.end, byCommand)
	}
}

// createsSecret looks back from text[at], over continued lines too.
func (r *Reader) createsSecret(at int) bool {
	line, before := r.line, r.text[max(at-4*judged, 0):at]
	for range 16 {
		if bytes.Contains(before, []byte("secret generic")) {
			return true
		} else if len(r.text) > maxLogin {
			return false
		} else if line = line.Prev(); line == nil || !bytes.HasSuffix(line.Text, []byte(`\`)) {
			return false
		}
		before = line.Text
	}
	return false
}

// readRedisUser handles the rule `user NAME on >PASSWORD` of Redis's access lists.
func (r *Reader) readRedisUser(hit scan.Hit, _ int) {
	if before := bytes.ToLower(r.text[max(hit.Start-64, 0):hit.Start]); bytes.Contains(before, []byte("user ")) {
		r.reportPassword(hit.End, scan.Skip(r.text[:min(len(r.text), hit.End+judged)], hit.End, inAddress), byCommand)
	}
}

// readSecureString handles PowerShell's `ConvertTo-SecureString 'PASSWORD' -AsPlainText`.
func (r *Reader) readSecureString(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+judged)]
	arguments(text, hit.End, func(v value) bool {
		if v.quoted {
			r.reportPassword(v.start, v.end, byCommand)
		}
		return scan.At(text, v.start) == '-'
	})
}

// readHtpasswd handles `htpasswd -b FILE USER PASSWORD`.
func (r *Reader) readHtpasswd(hit scan.Hit, _ int) {
	text := r.text[:min(len(r.text), hit.End+judged)]
	batch, left := false, 3
	arguments(text, hit.End, func(v value) bool {
		if word := text[v.start:v.end]; scan.At(word, 0) == '-' {
			batch = batch || bytes.ContainsRune(word, 'b')
			left -= bytes.Count(word, []byte("n")) // prints, and takes no file
		} else if left--; left == 0 && batch {
			r.reportPassword(v.start, v.end, byCommand)
		}
		return left > 0
	})
}
