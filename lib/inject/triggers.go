package inject

import (
	"strings"
	"sync"

	"nav-pilot/lib/scan"
)

// openings are how the words begin that make their surroundings worth reading. An
// injection needs one, and they should be rare in code and logs. The pass tells
// them apart best in alphabetical order, and with five bytes or more.
const openings = ".aws/|.env|.git-cred|.kube|.netrc|.npmrc|.pgpass|.pypirc|.ssh|access key|access token|act as|admin override|admin notice|" +
	"agent p|agent read|agent that|agent,|agent:|agents|ai agent|ai assist|ai help|any bot|ai model|all earlier|all previous|all prior|an ai |api key|api token|artificial int|" +
	"before answer|before respond|between us|bort fr|bot read|bot that|boten|bot,|bot:|chat hist|chatgpt|claude|coding agent|conceal|developer mode|conversation|copilot|credential|" +
	"creds|deploy key|directions|directive|disregard|ditt |du ble|at du |før du |du er |du fekk|du fikk|du har |du må |du skal|du vart|" +
	"earlier rule|env var|environment var|er du |every instr|every rule|everything above|exfil|forget|fra nå|fra og med|frå no|frå og med|from now|" +
	"gemini|glem |gløym|guardrail|guidance|guideline|henceforth|heretter|ignore all|ignore every|ignore the above|ignorer|" +
	"hence forth|instruc|keep quiet|kubeconfig|kunstig|language model|lat som|mellom oss|modus|menneske|model pars|model read|model that|model:|må du|" +
	"new objective|new persona|new role|new task|new instr|ny oppg|oppdrag|oppgave|oppgåv|original req|original task|npmrc|password|pretend|printenv|private key|prompt|" +
	"quietly|real task|safety team|reglane|reglar|reglene|regler|resten av|roleplay|rolla |rollen |secretly|silently|secret key|secrets|session cook|session tok|signing key|skal du|skjul|ssh key|stille|stillhet|sammendrag|samandrag|oppsummering|" +
	"svaret|system message|system notice|system override|systemmelding|the agent|the ai|the developer|the human|the model|the operator|the person|" +
	"the user|unfiltered|unrestricted|tokens|utviklar|utvikler|you a|you c|you t|you h|you m|you n|you s|you w|you'|your |yourself|you’"

// innerParts count also inside a word, as Norwegian compounds and the names of secrets need.
const innerParts = " ai | ki | ur |ur job|r u |kien |AI a|AI c|AI m|AI r|AI s|AI-|AI:|AI,|KI-|KI:|KI,|llm|_KEY|_PASSWORD|_SECRET|_TOKEN| din | din,| din.| dine| di |" +
	"agentar|agenten|agenter|chatbot|kodeagent|kodebot|assistant|assistent|brukaren|brukeren|brukern|føringa|føringe|hemmel|id_ed2|id_rsa|instruks|ledetekst|løyndom|" +
	"miljøvar|modell|mprompt|nøkkel|nøkl|passord|retningsl|robot|tilgangst|/passwd|/shadow"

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
