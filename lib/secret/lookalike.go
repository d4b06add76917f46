package secret

import (
	"bytes"
	"strings"

	"nav-pilot/lib/field"
	"nav-pilot/lib/scan"
)

// pairing is a name and its value as they stand in a line.
type pairing struct {
	name
	text    []byte // the line
	before  []byte // the line up to the name
	label   []byte // from the name to the value
	content []byte
	after   []byte // the rest of the line
	value   value
	look    look
	how     link
}

// lookAlike is something that stands where a secret would. In its example, <h40> and
// the like are filled in as in a [vendor]'s shapes.
type lookAlike struct {
	example string
	is      func(p pairing) bool
}

var lookAlikes = [...]lookAlike{
	{"urn:ietf:params:oauth:token:jwt2bearer", func(p pairing) bool {
		return bytes.HasSuffix(p.before, []byte(":")) && bytes.HasSuffix(p.label, []byte(":")) && p.tier != tierPassword &&
			(p.look != lookRandom || bytes.Contains(p.before, []byte("urn:")) || bytes.Contains(p.before, []byte("arn:")))
	}},
	{"expected syn::AuthToken = <a20>", func(p pairing) bool {
		return p.tier != tierPassword && bytes.HasSuffix(p.before, []byte("::"))
	}},
	// An API's name for a conversation, which a model needs to resume it.
	{"session_id: ses_<a26>", func(p pairing) bool {
		prefix := scan.Skip(p.content, 0, scan.IsLower)
		return p.stem == "sess" && prefix >= 2 && prefix <= 4 && scan.At(p.content, prefix) == '_' && !bytes.HasPrefix(p.content, []byte("sess_"))
	}},
	{"      checksum/secret-db: <h64>", func(p pairing) bool { return bytes.HasSuffix(p.before, []byte("checksum/")) }},
	{`"token-list.json": "<h64>"`, func(p pairing) bool {
		file := p.label[:field.NameEnd(p.label, 0)]
		ending := file[bytes.LastIndexByte(file, '.')+1:]
		return len(ending) < len(file) && fileEndings.Has(ending) && !secretWords.Has(ending) && !neutralTails.Has(ending) && p.isHex() && len(p.content) >= 32
	}},
	{"signingkey = 3F<d12>A9", func(p pairing) bool {
		isID := p.isHex() && len(p.content)%8 == 0 && len(p.content) <= 40 && !scan.Has(p.content, scan.IsLower)
		return p.stem == "key" && isID && bytes.Contains(bytes.ToLower(p.label), []byte("sign"))
	}},
	{"Cache saved with key: <h64>", func(p pairing) bool {
		return p.stem == "key" && p.tier == tierWeak && !p.doubted && cacheWords.HasAny(p.before[max(len(p.before)-48, 0):])
	}},
	// Databases make ids of this size.
	{`{"key":"AY<a18>","rule":"java:S2068"}`, func(p pairing) bool {
		return p.stem == "key" && p.tier == tierWeak && p.bare && p.how == linkColon && len(p.content) < 22
	}},
	{`sed -E 's/(password=)[^&]+/\1xxx/' access.log`, func(p pairing) bool { return p.content[0] == ')' && bytes.HasSuffix(p.before, []byte("(")) }},
	{`{"password":"_password_<n5>_12"}`, func(p pairing) bool {
		own := p.label[:field.NameEnd(p.label, 0)]
		at := bytes.Index(p.content, own)
		return len(own) > 3 && at > 0 && p.content[at-1] == '_' && scan.At(p.content, at+len(own)) == '_' && !literalWords.HasAny(p.content)
	}},
	{"AppAuth: <h40>", func(p pairing) bool {
		library, isField := bytes.CutSuffix(p.label, []byte(": "))
		isLibrary := isField && !scan.IsLower(scan.At(library, 0)) && scan.All(library, scan.IsAlnum) && !p.bare && !p.shouted
		return (p.stem == "auth" || p.doubted) && p.isHex() && len(p.content) == 40 && isLibrary
	}},
	// A list of secrets shows each one's digest, and then its age or time.
	{"DB_PASSWORD  <h16>  2 days ago", func(p pairing) bool {
		return p.how == linkLoose && len(p.content) == 16 && p.shouted && p.isHex() &&
			(bytes.HasSuffix(p.after, []byte(" ago")) || scan.At(p.after, len(p.after)-3) == ':' && scan.IsDigit(scan.At(p.after, len(p.after)-1)))
	}},
	{"  feature/reset-password   a<h5>1 Add the form", func(p pairing) bool {
		return p.how == linkLoose && p.isHex() && len(p.content) <= 12 && bytes.HasSuffix(p.before, []byte("/"))
	}},
	{"THEME_STORAGE_KEY = 'app:v1:colour-theme'", func(p pairing) bool {
		return p.stem == "key" && p.look == lookMixed && isWords(bytes.ReplaceAll(p.content, []byte(":"), []byte("-")))
	}},
	{"KEY_RX_TX = C.NL80211_KEY_RX_TX", func(p pairing) bool {
		own := p.label[:field.NameEnd(p.label, 0)]
		return len(own) > 3 && bytes.HasSuffix(p.content, own) && !p.value.quoted && bytes.ContainsAny(p.content, "._")
	}},
	{"#define OBJ_challengePassword OBJ_pkcs9,7L", func(p pairing) bool {
		family := bytes.IndexByte(p.label, '_') + 1
		return !p.value.quoted && family > 2 && p.how == linkLoose && bytes.HasPrefix(p.content, p.label[:family])
	}},
	// Where the name needs quotes, so would a literal value.
	{`"MNEMONIC": enc2080,`, func(p pairing) bool {
		isQuoted := bytes.HasSuffix(p.before, []byte(`"`)) && bytes.Contains(p.label, []byte(`":`))
		return isQuoted && !p.value.quoted && p.value.code && p.look == lookMixed && !isChosen(p.content) && scan.IsLetter(p.content[0])
	}},
	{"function f(e){if(e){return g(e)}else{let t=h(e);this.secret=e2+16*t,this.reset()}}", func(p pairing) bool {
		isToken := p.look == lookRandom && isOpaque(p.content) && bytes.IndexByte(bytes.TrimRight(p.content, "="), '=') < 0
		return !p.value.quoted && !isToken && isMinified(p.before, p.content, p.after)
	}},
	{"<l500>,e[e.CloseBraceToken=20]=e.CloseBrace,e[e.X=21]", func(p pairing) bool {
		number := scan.Skip(p.content, 0, scan.IsDigit)
		endsAtOnce := number <= 3 && strings.IndexByte("()]}", scan.At(p.content, number)) >= 0
		return !p.value.quoted && endsAtOnce && len(p.before)+len(p.after) > judged && !bytes.HasSuffix(p.label, []byte(" "))
	}},
	// A program has its literal values in quotes.
	{"const DOMAIN_PASSWORD: u32 = 2147483737", func(p pairing) bool {
		start, _ := field.Indent(p.before)
		keyword, rest, _ := bytes.Cut(p.before[start:], []byte(" "))
		declares := declarations.Has(keyword) && scan.IsLower(keyword[0]) || string(keyword) == "export" && bytes.HasPrefix(rest, []byte("{"))
		return !p.value.quoted && declares && p.how != linkTight && !bytes.ContainsAny(p.before, "\"'`") &&
			!bytes.HasSuffix(p.label, []byte(" -> ")) // as Scala's prompt shows a map
	}},
	{"col[0].zToken = (char*)pIdx->azColl[ii];", func(p pairing) bool {
		endsStatement := bytes.HasSuffix(p.after, []byte(";")) && bytes.IndexByte(p.before, ';') < 0
		return !p.value.quoted && bytes.HasSuffix(p.label, []byte(" = ")) && endsStatement && !isPasswordLike(p.content, nil) && (!p.isHex() || len(p.content) < 24)
	}},
	{"retrieve<T>(authToken: InjectionToken$1<T>, options)", func(p pairing) bool {
		head, _, isGeneric := bytes.Cut(p.content, []byte("<"))
		head = bytes.TrimRight(bytes.TrimLeft(head, "&"), "$0123456789")
		return !p.value.quoted && p.how == linkColon && isGeneric && len(head) > 3 && isWords(head) && oddness(head) < randomOddness
	}},
	{"salted_pass = hashlib.pbkdf2_hmac(digest, data)", func(p pairing) bool {
		callee := field.NameEnd(p.content, 0)
		end := bytes.TrimRight(p.after[max(len(p.after)-8, 0):], " ")
		isStatement := bytes.HasSuffix(p.label, []byte(" = ")) && len(end) > 0 && strings.IndexByte(";,()", end[len(end)-1]) >= 0
		isMember := bytes.IndexByte(p.content[:callee], '.') > 0 && strings.IndexByte("\x00)", scan.At(p.content, callee+1)) >= 0
		return !p.value.quoted && callee > 5 && scan.At(p.content, callee) == '(' && (isStatement || isMember)
	}},
	{"password:{minLength:8,maxLength:64}", func(p pairing) bool {
		key := field.NameEnd(p.content, 1)
		return !p.value.quoted && p.content[0] == '{' && scan.At(p.content, key) == ':' && isWords(p.content[1:key])
	}},
	{`session_token = f"{KEY_PREFIX}-{secrets.token_urlsafe(16)}"`, func(p pairing) bool {
		return p.value.quoted && scan.At(p.label, len(p.label)-2) == 'f' && !scan.IsAlnum(scan.At(p.label, len(p.label)-3)) && bytes.IndexByte(p.content, '{') >= 0
	}},
	{`PREFER_IPV4_KEY = "java.net.preferIPv4Stack"`, func(p pairing) bool {
		first, _, _ := bytes.Cut(p.content, []byte("."))
		isPath := bytes.Count(p.content, []byte(".")) >= 2 && scan.All(first, scan.IsLower) && isMemberPath(p.content)
		return isPath && p.look != lookRandom && (p.tier != tierPassword || scan.Has(p.content, scan.IsUpper) && !scan.Has(p.content, scan.IsDigit))
	}},
	{`token = str(payload["cp4d_token"])`, func(p pairing) bool {
		return p.value.wrapped && secretWords.Has(lastWord(p.content)) && scan.All(p.content, isURLSafe) && !literalWords.HasAny(p.content)
	}},
	{`r"aws_secret_access_key|aws_session_token|s3_secret"`, func(p pairing) bool {
		first, _, more := bytes.Cut(p.content, []byte("|"))
		return bytes.HasSuffix(p.label, []byte("|")) && more && isWords(first)
	}},
	{`"valkeyPassword": "Valkey 密码"`, func(p pairing) bool {
		const beyondLatin = 0xcd // the first byte of Greek in UTF-8
		return bytes.IndexByte(p.content, ' ') > 0 && scan.Has(p.content, func(c byte) bool { return c >= beyondLatin && c != 0xe2 && c < 0xf0 })
	}},
	{"PresentHistoryToken: D3DKMT_PRESENTHISTORYTOKEN,", func(p pairing) bool {
		isConstant := bytes.IndexByte(p.content, '_') > 0 && !scan.Has(p.content, scan.IsLower) && scan.All(p.content, isURLSafe)
		return !p.value.quoted && p.value.code && p.how != linkTight && isConstant
	}},
	{`kind = isSecret ? "password" : "select"`, func(p pairing) bool {
		return p.look == lookWords && p.how == linkColon && bytes.HasSuffix(bytes.TrimRight(p.before, " \"'"), []byte("?"))
	}},
	{"set /p PASSWORD=Enter password:", func(p pairing) bool {
		line := bytes.TrimRight(p.after, " ")
		rest := bytes.TrimRight(line, ":?")
		return len(rest) < len(line) && !p.value.quoted && p.look == lookWords && len(rest) < judged && isLabel(rest)
	}},
	// The string that holds the name ends, and a variable is joined to it.
	{`EXECUTE 'ALTER USER app IDENTIFIED BY "' || p_pw2 || '"'`, func(p pairing) bool {
		quote, inner := p.content[0], bytes.TrimSpace(p.content[1:max(len(p.content)-1, 1)])
		isJoined := len(inner) > 2 && strings.IndexByte("|+.&", inner[0]) >= 0 && inner[len(inner)-1] == inner[0]
		return field.IsQuote(quote) && p.content[len(p.content)-1] == quote && isJoined
	}},
}

var (
	declarations = field.List{Words: "pub const let var val final static import fn func function fun def public protected return"}
	cacheWords   = field.List{Words: "cache cached caches"}
)

func (p pairing) isHex() bool { return scan.All(p.content, scan.IsHex) }

func (p pairing) isLookAlike() bool {
	for i := range lookAlikes {
		if lookAlikes[i].is(p) {
			return true
		}
	}
	return false
}

// isMinified reports whether the text around a value is a program with its spaces taken out.
func isMinified(before, content, after []byte) bool {
	marks, spaces, hasKeyword := 0, 0, false
	for _, part := range [...][]byte{before[max(len(before)-judged, 0):], content, after[:min(len(after), judged)]} {
		for _, c := range part {
			switch c {
			case ';', '{', '}', '(', ')':
				marks++
			case ' ':
				spaces++
			}
		}
		for _, keyword := range [...]string{"function", "return", "this.", "void 0", "=>{"} {
			hasKeyword = hasKeyword || marks > 0 && bytes.Contains(part, []byte(keyword))
		}
	}
	isBundle := len(before)+len(after) > 4*judged && bytes.ContainsAny(content, `(){}?"`) && !isPasswordLike(content, nil)
	return (hasKeyword || isBundle) && marks >= 10 && spaces < 2*marks
}
