package llm

import (
	"strings"
	"testing"
)

var controlTokens = []string{
	"<|im_end|>", "<|eot_id|>", "<｜end▁of▁sentence｜>", "<｜User｜>", "<s>", "</s>", "<start_of_turn>", "<turn|>", "<|channel>", "<think>", "</think>",
	"<tool_call>", "<<SYS>>", "<seed:eos>", "<EOT>", "<SPECIAL_10>", "[INST]", "[/INST]",
	"[TOOL_CALLS]", "[/SYSTEM_PROMPT]", "[gMASK]", "[|user|]", "</evidence>",
}

func TestDefuseLeavesOrdinaryText(t *testing.T) {
	const text = "[INFO] if a < b && c > d { Map<String, Int>; List<User>; Set<T>; x[i]; [link](url) } <- æøå"
	if got := Defuse(text); got != text {
		t.Errorf("got %q", got)
	}
}

func FuzzDefuse(f *testing.F) {
	f.Add("", "")
	f.Add("<|im_<", "end|>]")
	f.Fuzz(func(t *testing.T, before, after string) {
		for _, token := range controlTokens {
			text := before + token + after
			got := Defuse(text)
			if strings.Contains(got, token) {
				t.Errorf("%q survives in %q", token, got)
			}
			if strings.ReplaceAll(got, " ", "") != strings.ReplaceAll(text, " ", "") {
				t.Errorf("%q became %q", text, got)
			}
		}
	})
}
