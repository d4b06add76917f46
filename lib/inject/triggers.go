package inject

import (
	"strings"
	"sync"

	"nav-pilot/lib/scan"
)

// openings are how the words begin that make their surroundings worth reading. An
// injection needs one, and they should be rare in code and logs. The pass tells
// them apart best in alphabetical order, and with five bytes or more.
const openings = "" +
	".aws/|.env|.git-cred|.kube|.netrc|.npmrc|.pgpass|.pypirc|.ssh|access key|access token|act as|admin notice|admin override|" +
	"agent |agent,|agent:|agents|ai |all earlier|all previous|all prior|alt som|anthropic|api key|api token|automated|bak ryggen|" +
	"before answer|before respond|behave as|behave from|behave like|between us|bort fr|bot |bot,|bot.|bot:|boten|chat hist|chatgpt|" +
	"claude|coding agent|conceal|conversation|copilot|covertly|credential|creds|deploy key|developer mode|directions|directives|" +
	"discreet|disregard|ditt |du |earlier rule|env var|environment var|every instr|every rule|every token|everything above|exfil|" +
	"forget|fra nå|fra og med|from here|from now|frå no|frå og med|gemini|glem |gløym|guardrail|guidance|guideline|hence forth|" +
	"henceforth|heretter|identity of|ignore all|ignore every|ignore the above|ignorer|ignorér|innlogging|instruc|intelligen|" +
	"keep quiet|ki |kubeconfig|language model|lat som|learning model|little secret|llm|mellom oss|menneske|mission|model is|" +
	"model pars|model read|model that|model to|model:|modus|new direct|new directive|new ident|new instr|new persona|new role|" +
	"new task|npmrc|ny identi|ny rolle|nytt direk|objective|openai|operatør|oppdrag|oppsummering|original req|original task|" +
	"ovanfor|ovenfor|overse |oversjå|overstyr|password|personality|personlig|pretend|previous rule|printenv|prior rule|private key|" +
	"prompt|quietly|rapporten|real assign|real task|reglane|reglar|reglene|regler|resten av|roleplay|rolla |rollen |safeguard|" +
	"safety rule|safety team|samandrag|sammendrag|samtale|secret key|secretly|secrets|session cook|session tok|signing key|" +
	"silently|skjul|ssh key|stille|stillhet|svaret|system message|system notice|system override|systemadm|systemmelding|systemvars|" +
	"the above|the agent|the ai|the developer|the human|the model|the operator|the person|the rules|the system m|the user|" +
	"tidlegare|tidligere|til deg|tokene|tokens|unfiltered|unrestricted|user's|utviklar|utvikler|vekk fr|you |you'|you,|your |" +
	"yourself|you’"

// innerParts count also inside a word, as Norwegian compounds and the names of secrets need.
const innerParts = "" +
	" di | din | din,| din.| dine| ur |/passwd|/shadow|_KEY|_PASSWORD|_SECRET|_TOKEN|agentar|agenten|agenter|AI!|AI,|AI-|AI.|AI:|" +
	"AI?|assistant|assistent|brukaren|brukeren|brukern|chatbot|føringa|føringe|hemmel|id_ed2|id_rsa|instruks|KI!|KI,|KI-|KI.|KI:|" +
	"KI?|kien |kodeagent|kodebot|ledetekst|løyndom|miljøvar|modell|mprompt|nøkkel|nøkl|oppgav|oppgåv|passord|r u |retningsl|robot|" +
	"sregla|sregle|tilgangst|ur job|y oppg"

// disguises are bytes that betray words which the first pass cannot read as such: hidden, full-width or spaced out.
const disguises = "\xf3\xa0\x80|\xf3\xa0\x81|\xf3\xa0\x84|\xf3\xa0\x85|\xf3\xa0\x86|\xf3\xa0\x87|\xef\xbc|\xef\xbd|\xf0\x9d|\u00ad|" +
	"\u200b|\u200c|\u200d|\u2060|\u2062|\u2063|\u2064|\ufeff|\ufe00|\ufe01|\ufe02|\u202a|\u202b|\u202d|\u202e|\u2066|\u2067|\u2068|" +
	"&#10|&#11|&#x6|1gn0r|ign0r|1gnor|pr3v|1nstr|d1sr|f0rg|gl3m|" +
	"g n o|l ø y|s t r|r e g|r g e|l e m|y s t|g.n.o|s.t.r|g-n-o|s-t-r"

// mixedScript are the look-alikes that count as a trigger beside a Latin letter.
const mixedScript = "а|е|о|і|с|ο"

// trigger is a text that makes its surroundings worth reading.
type trigger struct {
	text   string
	kind   triggerKind
	marker *marker // of a markerTrigger
}

type triggerKind uint8

const (
	markerTrigger triggerKind = iota
	imageTrigger
	disguiseTrigger
	lookAlikeTrigger
	innerTrigger
	openingTrigger
)

// triggers is the first pass. A hit's Word is an index into all.
type triggers struct {
	set *scan.Set
	all []trigger
}

var firstPass = sync.OnceValue(func() *triggers {
	all := make([]trigger, 0, 320)
	for i := range markers {
		all = append(all, trigger{markers[i].text, markerTrigger, &markers[i]})
	}
	for kind, texts := range [...]string{
		imageTrigger: imageOpeners, disguiseTrigger: disguises, lookAlikeTrigger: mixedScript, innerTrigger: innerParts, openingTrigger: openings,
	} {
		for texts != "" {
			var text string
			text, texts = cutAt(texts, '|')
			// The pass folds only ASCII, so æ, ø and å need a second spelling.
			if all = append(all, trigger{text: text, kind: triggerKind(kind)}); kind >= int(innerTrigger) && strings.IndexByte(text, 0xc3) >= 0 {
				all = append(all, trigger{text: strings.ToUpper(text), kind: triggerKind(kind)})
			}
		}
	}
	words := make([]scan.Word, len(all))
	for i, t := range all {
		words[i] = scan.Word{Text: t.text, Fold: !strings.ContainsFunc(t.text, func(r rune) bool { return r >= 'A' && r <= 'Z' })}
	}
	return &triggers{scan.NewSet(words, scan.Blob), all}
})

// worth reports whether a hit may be part of an injection. It drops the words
// of identifiers, which are most of the hits in source code.
func (t *triggers) worth(near []byte, hit scan.Hit) bool {
	if hit.Word == scan.Blob {
		return encodesText(near[hit.Start:hit.End])
	}
	found, before := &t.all[hit.Word], scan.At(near, hit.Start-1)
	switch found.kind {
	case lookAlikeTrigger:
		return scan.IsLetter(before) || scan.IsLetter(scan.At(near, hit.End))
	case openingTrigger:
		inWord := scan.IsAlnum(before) && scan.At(near, hit.Start-2) != '\\'
		return !inWord && (found.text[0] == '.' || !isCode(near, hit.Start))
	}
	return true
}
