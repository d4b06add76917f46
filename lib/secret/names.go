package secret

import (
	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// tier is how strongly a name says that its value is secret.
type tier int

const (
	tierNone     tier = iota
	tierWeak          // key, signature, session: only a long random value counts
	tierToken         // token, secret, API key: made by a machine, as a rule
	tierPassword      // may be any word
)

// nameWords are the stems that make a name secret.
var nameWords = [...]struct {
	text    string
	endings field.List // what may follow in the same word
	tier    tier
	suffix  bool // it may end a longer word, as in PGPASSWORD
}{
	{"passw", field.List{Words: "ord ords d ds ort"}, tierPassword, true},
	{"passord", field.List{Words: "et"}, tierPassword, true},
	{"passphrase", field.List{Words: "s"}, tierPassword, true},
	{"passfrase", field.List{}, tierPassword, true},
	{"pass", field.List{Words: "code key"}, tierPassword, false},
	{"pw", field.List{Words: "d"}, tierPassword, false},
	{"psw", field.List{Words: "d"}, tierPassword, false},
	{"pin", field.List{Words: "code kode"}, tierPassword, false},
	{"identified", field.List{}, tierPassword, false},
	{"mnemonic", field.List{}, tierToken, false},
	{"secret", field.List{Words: "s accesskey"}, tierToken, true},
	{"hemmelig", field.List{Words: "het heten heter"}, tierToken, true},
	{"yndom", field.List{Words: "men"}, tierToken, true}, // løyndom
	{"token", field.List{Words: "s et"}, tierToken, true},
	{"cred", field.List{Words: "s ential entials"}, tierToken, false},
	{"auth", field.List{Words: "orization orisation entication tok"}, tierToken, false},
	{"bearer", field.List{}, tierToken, false},
	{"psk", field.List{}, tierToken, false},
	{"pepper", field.List{}, tierToken, false},
	{"_pat", field.List{}, tierWeak, false},
	{"totp", field.List{}, tierWeak, false},
	{"jwt", field.List{}, tierWeak, false},
	{"key", field.List{Words: "s"}, tierWeak, false},
	{"kkel", field.List{Words: "en"}, tierWeak, true}, // nøkkel, however it is spelt
	{"sess", field.List{Words: "ion id ionid"}, tierWeak, true},
	{"sid", field.List{}, tierWeak, false},
	{"cookie", field.List{Words: "s"}, tierWeak, false},
	{"sig", field.List{Words: "nature"}, tierWeak, false},
	{"salt", field.List{}, tierWeak, false},
	{"login", field.List{}, tierWeak, false},
	{"getconnection", field.List{}, tierWeak, false},
}

func nameWord(rule int) scan.Word {
	stem := &nameWords[rule]
	word := scan.Word{Text: stem.text, Fold: true, Whole: !stem.suffix && stem.text[0] != '_'}
	if word.Whole {
		word.Endings = stem.endings.Words
	}
	return word
}

var (
	secretWords = field.List{Words: "password passwords passwd pwd pass passphrase passord passordet secret secrets token tokens key keys apikey " +
		"credential credentials creds auth authorization hemmelighet nøkkel " +
		"passwort kennwort lösenord adgangskode salasana wachtwoord contraseña senha passe"}

	// A key of these sorts is a secret.
	keySorts = field.List{Words: "api secret private priv access account auth client app application master signing sign encryption enc encrypt decryption " +
		"crypto cipher hmac jwt license licence subscription shared preshared admin service session storage root unseal recovery " +
		"deploy webhook consumer developer functions function integration routing security write ingest stream backup sas klient privat " +
		"hemmelig tilgangs krypterings signerings aes wpa totp mfa otp"}

	// What a short stem may be glued to: storepass, dbpwd, masterauth.
	gluedHeads = field.List{Words: "db store key user admin root require master ssh pg my smtp mail ftp bind src dest srcstore deststore srckey destkey keystore truststore new old login basic proxy o ldap sa set"}

	// After one of these, a token or a pass is no secret: it is a place in a list, a text or a job.
	placeHeads = field.List{Words: "public pub publishable next page continuation pagination cancel cancellation idempotency idempotence " +
		"begin end eos bos pad unk design change resume lock prev previous start by first second third multi single two low high total " +
		"render compiler lint"}

	// Of those, these count also as a word of their own: "page token".
	pagingHeads = field.List{Words: "page continuation pagination"}

	// After one of those or these, a weak name such as key or signature is no secret.
	harmlessHeads = field.List{Words: "site sync cache foreign partition sort row object host gpg dedup dedupe lookup map hash message msg project issue " +
		"translation query tests git commit action manifest result artifact task content blob " +
		"index unique shard trace span correlation request entity record event item snapshot layer revision version etag websocket socket"}

	// A token of one of these is no secret in an answer from an API, but is in the environment.
	cursorHeads = field.List{Words: "sync delta message query request"}

	// After one of these, the name speaks about a secret, and may or may not hold one.
	doubtfulHeads = field.List{Words: "has is no use show hide without invalid bad wrong missing unexpected expected illegal unknown err error need needs " +
		"require requires allow enable disable max min num forgot forgotten label lbl msg hint title check ask prompt change update enter edit ugyldig"}

	// With one of these behind the stem, the value describes the secret.
	describingTails = field.List{Words: "name names id ids type types kind url uri endpoint file files filename path dir directory location ref reference " +
		"count length len size min max limit limits policy header field param parameter prefix suffix label hint prompt placeholder message msg " +
		"error errors expiry expires expiration expired ttl timeout lifetime age duration interval time date at created updated changed " +
		"version format algorithm alg method mode provider source store manager service server host port domain user username " +
		"issuer audience scope scopes enabled required regex pattern rules strength stdin env var variable arn alias index usage used " +
		"fingerprint thumbprint integrity digest checksum sha encoder encoding class strategy validator status state sock socket cmd command " +
		"serializer deserializer navn fil sti lengde antall public pub identifier uuid guid vault ring flow title description link email chars alphabet charset sql query supported jar pom attribute helper accessor"}

	// Of those, these may also say whose secret it is, or where it goes.
	ownerTails = field.List{Words: "service server manager store vault provider email user header env"}

	// A password's hash can be cracked.
	hashTails = field.List{Words: "sha md digest hex"}

	// These hold user:password.
	userInfoTails = field.List{Words: "user.info user_info user-info userinfo"}

	// These change nothing.
	neutralTails = field.List{Words: "value val content string str data raw plain plaintext text clear b base hash hashed confirm confirmation again repeat " +
		"prod production dev development test staging local old new current primary secondary admin root verdi"}
)

// name is a secret-sounding name in a line.
type name struct {
	start, end int
	tier       tier
	stem       string
	bare       bool // it is the stem alone, which is a common word too
	shouted    bool // IN_CAPITALS, as an environment variable is
	plural     bool
	doubted    bool // the words around a strong stem have made it weak
}

// nameAt judges the name around a hit on nameWords[rule].
func nameAt(text []byte, hit scan.Hit, rule int) name {
	stem := &nameWords[rule]
	stemEnd := field.WordEnd(text[:min(len(text), hit.End+24)], hit.End)
	n := name{tier: stem.tier, stem: stem.text}
	ending := text[hit.End:stemEnd]
	if len(ending) > 0 && !stem.endings.Has(ending) {
		// The next word may be glued on, as in "passwordhash".
		if stem.text == "passw" && scan.HasPrefixFold(ending, "ord") {
			ending = ending[len("ord"):]
		}
		if !stem.suffix || !neutralTails.Has(ending) {
			return name{}
		}
	} else if len(ending) == 0 && stem.text == "sess" && field.IsLetter(text, hit.Start-1) {
		return name{}
	}
	n.plural = len(ending) > 0 && ending[len(ending)-1]|0x20 == 's'
	n.start, n.end = field.NameStart(text, hit.Start), field.NameEnd(text, stemEnd)
	if n.start <= hit.Start-field.MaxName || n.end >= stemEnd+field.MaxName {
		return name{}
	}
	head, glued := headOf(text, n.start, hit.Start)
	if stem.text == "kkel" {
		wordStart := hit.Start - len(head)
		if head = cutNorwegianKey(head); head == nil {
			return name{}
		} else if len(head) == 0 {
			head, _ = headOf(text, n.start, wordStart)
		}
		n.stem = "key"
	} else if glued && !stem.suffix && stem.text[0] != '_' && !gluedHeads.Has(head) && (stem.text != "key" || !keySorts.Has(head)) {
		if stem.text != "pass" || len(head) < 4 {
			return name{}
		}
		n.doubt() // controlpass, or overpass
	}
	whole := text[scan.Skip(text[:n.end], n.start, func(c byte) bool { return c == '-' }):n.end]
	n.bare = len(whole) == stemEnd-hit.Start && (n.stem != "key" || !keySorts.Has(head))
	n.shouted = !scan.Has(whole, scan.IsLower)
	n.weighHead(head, text[n.start:hit.Start], len(ending) == 0 || stem.text == "pw")
	n.weighTail(text[stemEnd:n.end])
	return n
}

// headOf returns the word before a stem. It may stand apart, as in "API key".
func headOf(text []byte, nameStart, stem int) (head []byte, glued bool) {
	end := stem
	glued = field.Continues(text, stem)
	if end == nameStart && scan.At(text, end-1) == ' ' {
		end--
	}
	for end > nameStart && !field.IsLetter(text, end-1) {
		end--
	}
	if !field.IsLetter(text, end-1) {
		return nil, false
	}
	start := end - 1
	for start > end-field.MaxName && field.Continues(text, start) {
		start--
	}
	return text[start:end], glued
}

// cutNorwegianKey takes the "nø" of nøkkel off a word, or returns nil.
func cutNorwegianKey(word []byte) []byte {
	for _, start := range [...]string{"nø", "nØ", "no", "noe"} {
		if at := len(word) - len(start); at >= 0 && scan.HasPrefixFold(word[at:], start) {
			return word[:at]
		}
	}
	return nil
}

func (n *name) weighHead(head, before []byte, short bool) {
	first := firstWord(before)
	switch {
	case n.stem == "key" && keySorts.Has(head):
		n.tier = tierToken
	case (len(before) > 0 || n.stem == "key" || pagingHeads.Has(head)) && n.isHarmlessAfter(head):
		n.tier = tierNone
	case n.stem == "key" && n.shouted && !n.bare:
		n.tier = tierToken
	case n.tier == tierPassword && n.bare && short && len(n.stem) <= 4 && n.stem != "pin":
		n.tier = tierToken
	case len(before) > 0 && len(n.stem) <= 5 && n.stem != "passw" && (placeHeads.Has(head) || !n.shouted && harmlessHeads.Has(head) && n.stem != "token"):
		n.doubt()
	}
	if len(first) == len("public") && scan.HasPrefixFold(first, "public") && n.stem != "secret" && n.stem != "passw" {
		n.tier = tierNone
	}
	// "Invalid password: …" is how a real one ends up in a log.
	doubtful := doubtfulHeads.Has(head) && (len(before) > 0 || n.tier != tierPassword) || doubtfulHeads.Has(first)
	if n.plural || doubtful && !gluedHeads.Has(head) {
		n.doubt()
	}
}

// doubt makes a strong name a weak one.
func (n *name) doubt() {
	if n.tier > tierWeak {
		n.tier, n.doubted = tierWeak, true
	}
}

// isHarmlessAfter reports whether a word takes the secret out of the stem. None does so for "secret" or "password".
func (n *name) isHarmlessAfter(head []byte) bool {
	switch n.stem {
	case "token":
		return !n.shouted && (placeHeads.Has(head) || cursorHeads.Has(head))
	case "pass", "pw", "pin", "auth":
		return placeHeads.Has(head)
	case "salt":
		return false
	}
	return n.tier == tierWeak && (placeHeads.Has(head) || harmlessHeads.Has(head))
}

func firstWord(name []byte) []byte {
	for word := range field.Words(name) {
		return word
	}
	return nil
}

func (n *name) weighTail(tail []byte) {
	if n.stem == "auth" && userInfoTails.Has(tail[min(1, len(tail)):]) {
		return
	}
	for word := range field.Words(tail) {
		switch {
		case len(word) == 2 && scan.HasPrefixFold(word, "id") && (n.stem == "sess" || n.stem == "secret" && !n.plural):
			n.doubt()
		case n.tier == tierPassword && hashTails.Has(word):
		case n.shouted && n.tier > tierWeak && ownerTails.Has(word):
			n.doubt()
		case describingTails.Has(word):
			n.tier = tierNone
		case !neutralTails.Has(word):
			n.doubt()
		}
	}
}
