package chat

import (
	"strings"
	"testing"
)

// FuzzLinks checks that whatever is passed on holds no escape sequence but a typed bar and a whole link.
func FuzzLinks(f *testing.F) {
	const link = "|cffa335ee|Hitem:19019:0:0:0|h[Thunderfury]|h|r"
	for _, seed := range []string{"", "a || b", link, "|" + link, link[:30], "|cffffd000|Henchant:20034|h[Crusader]|h|r", "|Hplayer:Bob|h[Bob]|h", "a\nb|n\xff\x00"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if literal := Literal(text); !Showable(literal) {
			t.Errorf("%q became %q, which is not showable", text, literal)
		}
		for line := range strings.SplitSeq(Defuse(text), "\n") {
			if !Showable(line) {
				t.Errorf("%q was defused to %q, which is not showable", text, line)
			}
		}
		if !Showable(text) {
			return
		}
		if again := Plain(Literal(text)); again != text {
			t.Errorf("%q reads as %q", text, again)
		}
		// A client reads from the left, and takes the byte after each bar as a code.
		var codes []byte
		for i := 0; i < len(text); i++ {
			if text[i] == '|' {
				if i++; text[i] != '|' {
					codes = append(codes, text[i])
				}
			}
		}
		if strings.ReplaceAll(string(codes), "cHhhr", "") != "" {
			t.Errorf("%q passed with the codes %s", text, codes)
		}
	})
}
