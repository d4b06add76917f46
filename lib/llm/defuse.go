package llm

import (
	"slices"
	"strings"
)

// Defuse puts a space into whatever a tokenizer could take for a control token,
// such as <|im_end|>, </s> or [INST]. Servers would else let a text end its own turn.
// It goes by shape, since every model has its own set, so <div> gets a space too.
func Defuse(text string) string {
	var out strings.Builder
	for {
		i := strings.IndexAny(text, "<[")
		if i < 0 {
			return out.String() + text
		}
		opener := text[i]
		out.WriteString(text[:i+1])
		text = text[i+1:]
		if opener == '<' && isAngleToken(text) || opener == '[' && isSquareToken(text) {
			out.WriteByte(' ')
		}
	}
}

// enclosed returns the one short word that stands before the closer.
func enclosed(rest string, closer string) (string, bool) {
	const longest = 64
	name, _, closed := strings.Cut(rest[:min(len(rest), longest)], closer)
	return name, closed && name != "" && !strings.ContainsAny(name, " \t\r\n<[")
}

// isAngleToken spares what reads as a type's parameter: List<String>, Set<T>.
func isAngleToken(rest string) bool {
	if strings.HasPrefix(rest, "|") || strings.HasPrefix(rest, "｜") {
		return true
	}
	name, ok := enclosed(rest, ">")
	return ok && (strings.ContainsAny(name, "/|_▁:") || name == strings.ToLower(name) || len(name) > 1 && name == strings.ToUpper(name))
}

// isSquareToken spares the [INFO] of a log.
func isSquareToken(rest string) bool {
	name, ok := enclosed(rest, "]")
	name = strings.TrimPrefix(name, "/")
	known := []string{"INST", "THINK", "ARGS", "IMG", "AUDIO", "PREFIX", "MIDDLE", "SUFFIX", "MASK", "gMASK", "sMASK", "BOS", "EOS", "CLS", "SEP"}
	return ok && (slices.Contains(known, name) || strings.HasPrefix(name, "|") || strings.Contains(name, "_") && name == strings.ToUpper(name))
}
