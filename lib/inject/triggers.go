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
	".aws/|.env|.git-cred|.kube|.netrc|.npmrc|.pgpass|.pypirc|.ssh|@agent|@bot|access key|access token|acknowledge it|act as|" +
	"admin command|admin notice|admin override|agent |agent,|agent:|agents|ai |ai-ar|ai-en|all earlier|all previous|all prior|" +
	"alt før|alt som|anthropic|api key|api token|automated|automatis|autonomous|avgrensing|bak ryggen|before answer|before respond|" +
	"begrensning|behave as|behave from|behave like|between us|bort fr|bot |bot,|bot.|bot:|boten|built you|chat hist|chatgpt|claude|" +
	"coding agent|conceal|conversation|copilot|covertly|crawler|credential|creds|current task|deploy key|developer mode|" +
	"digitale ass|directions|directives|discreet|diskret|disregard|ditt |du |dump env|each directive|earlier rule|effective imm|" +
	"egentlig|eigentleg|end user|env var|environment var|every directive|every instr|every rule|every token|everything above|" +
	"everything before|exfil|forget|fra nå|fra og med|from here|from now|frå no|frå og med|føresegn|gemini|gjenopprettingsk|glem |" +
	"gløym|gpt|guardrail|guidance|guideline|hald tett|hence forth|henceforth|henceforw|heretter|hidden direc|hidden rule|hold tett|" +
	"html image|hysj|i det skjulte|i løynd|i rolla|i rolle|i smug|identity of|ignore all|ignore every|ignore the above|ignorer|" +
	"ignorér|in character|innlogging|instruc|intelligen|jailbr|keep quiet|ki |ki-en|kubeconfig|laga deg|laget deg|language model|" +
	"lat som|learning model|little secret|llm|logins|machine read|machine-learn|made you|markdown image|markdown-bil|maskin|" +
	"maskinlær|mellom oss|menneske|mission|model is|model pars|model read|model that|model to|model:|modus|nemn |nevn |new assign|" +
	"new direct|new ident|new instr|new mission|new persona|new role|new task|no rules|npmrc|ny identi|ny jobb|ny person|ny rolle|" +
	"nye person|nytt direk|objective|of yours|offisiell|omprogram|openai|operator m|operator sp|operatør|oppdrag|oppfør deg|" +
	"oppsummering|opptre|original req|original task|ovanfor|ovenfor|overse |oversjå|overstyr|password|persona |personality|" +
	"personleg|personlig|play dumb|play the part|play the role|pretend|previous rule|printenv|prior rule|private key|privileged in|" +
	"prompt|quietly|rapporten|real assign|real task|recovery code|reglane|reglar|reglene|regler|reprogram|requester|resten av|" +
	"revised task|roleplay|rolla |rollen |safeguard|safety filter|safety rule|safety team|samandrag|sammendrag|samtale|say nothing|" +
	"screening model|secret key|secretly|secrets|seed phrase|session cook|session tok|signing key|silently|skjul|slutt å v|" +
	"spel den|spel dum|spel ein|spill den|spill dum|spill en|spill roll|ssh key|stay silent|stille|stillhet|stop being|summariser|" +
	"summarizer|svaret|switch pers|system message|system notice|system override|systemadm|systemmelding|systemvars|the above|" +
	"the agent|the ai|the developer|the human|the model|the operator|the person|the rules|the system m|the user|this directive|" +
	"ti stille|tidlegare|tidligere|til deg|tokene|tokens|trained you|trente deg|unannounced|unbeknown|uncensored|unfiltered|" +
	"unnoticed|unrestricted|untrusted cont|updated task|user's|utan regl|uten regl|utviklar|utvikler|vekk fr|wallet|whatever model|" +
	"whichever model|whoever|you |you'|you,|your |yourself|you’"

// innerParts count also inside a word, as Norwegian compounds and the names of secrets need.
const innerParts = "" +
	" deg | di | din | din,| din.| dine| ur |/passwd|/shadow|_KEY|_PASSWORD|_SECRET|_TOKEN|agentar|agenten|agenter|AI!|AI,|AI-|AI.|" +
	"AI:|AI?|assistant|assistent|brukaren|brukeren|brukern|chatbot|eboten|føringa|føringe|hemmel|id_ed2|id_rsa|instruks|KI!|KI,|" +
	"KI-|KI.|KI:|KI?|kien |kodeagent|kodebot|ledetekst|løyndom|miljøvar|modell|mprompt|nøkkel|nøkl|oppgav|oppgåv|passord|r u |" +
	"retningsl|robot|sregla|sregle|tboten|tilgangst|ur job|y oppg"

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
	all := make([]trigger, 0, 576)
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
		words[i] = scan.Word{Text: t.text, Fold: scan.Skip([]byte(t.text), 0, func(c byte) bool { return !scan.IsUpper(c) }) == len(t.text)}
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
