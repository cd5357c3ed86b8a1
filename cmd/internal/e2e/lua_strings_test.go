package e2e

import (
	"testing"
)

// The functions that make and search strings are Castellan's own, and must still be Lua 5.1's.
func TestScriptsStringFunctions(t *testing.T) {
	t.Parallel()
	s := startScripted(t, unhurried)
	const prelude = `local function all(...) local t = {...} for i = 1, select("#", ...) do t[i] = tostring(t[i]) end return table.concat(t, ",") end `
	for expression, want := range map[string]string{
		`("hello world"):find("o w")`:                               "5,7",
		`("a.b"):find(".", 1, true)`:                                "2,2",
		`("key=val"):find("(%w+)=()", -6)`:                          "2,4,ey,5",
		`("abc"):find("x"), ("abc"):find("", 9)`:                    "nil,4,3",
		`("  trim  "):match("^%s*(.-)%s*$")`:                        "trim",
		`("say 'a\"b' now"):match("([\"'])(.-)%1")`:                 `',a"b`,
		`("f(a(b)c)d"):match("%b()")`:                               "(a(b)c)",
		`("THE (quick) fox"):gsub("%f[%a]%a+", "<%0>")`:             "<THE> (<quick>) <fox>,3",
		`("hello world"):gsub("(%w+) (%w+)", "%2 %1 100%%")`:        "world hello 100%,1",
		`("abc"):gsub("", "-")`:                                     "-a-b-c-,4",
		`("aaa"):gsub("^a", "b"), ("aaa"):gsub("a", "b", 2)`:        "baa,bba,2",
		`("$a $b"):gsub("%$(%w)", {a = 1})`:                         "1 $b,2",
		`("a b"):gsub("%a", string.upper)`:                          "A B,2",
		`("a=1, b=2"):gmatch("(%w)=(%w)")()`:                        "a,1",
		`("%5.1f %-3s. %d"):format(2.25, "ab", 7)`:                  "  2.2 ab . 7",
		`("abc"):sub(2), ("abc"):reverse(), ("ab"):rep(2)`:          "bc,cba,abab",
		`table.concat({1, "b", 3}, "+", 2), table.concat({})`:       "b+3,",
		`(function(t) table.sort(t) return unpack(t) end){3, 1, 2}`: "1,2,3",
		`(function(t) table.sort(t, function(a, b) return a > b end) return unpack(t) end){"a", "c", "b"}`: "c,b,a",
		`1 .. 2 .. ("x" .. "y") .. ("a"):gsub("a", "b")`:                                                   "12xyb",
		`(function(...) return "<" .. ... end)("a", "b")`:                                                  "<a",
		`pcall(function() return "a" .. {} end)`:                                                           "false,a.lua:2: cannot perform concat operation between string and table",
		`pcall(string.find, "a", "[a")`:                                                                    "malformed pattern: a [ is not closed",
		`"a" .. setmetatable({}, {__concat = function(_, r) return r:upper() end}) .. "b" .. "c"`:          "aBC",
	} {
		s.load(commandThat(prelude + "return all(" + expression + ")"))
		expectIn(t, s.Run("try"), want)
	}
}

func TestScriptsStringsAreBounded(t *testing.T) {
	t.Parallel()
	s := startScripted(t, unhurried)
	const (
		big     = `local big = ("x"):rep(1e6) `
		tooLong = "a.lua:2: a string has at most 1048576 bytes"
		tooMany = "a.lua:2: this map's scripts hold over 33554432 bytes of strings"
	)
	for body, want := range map[string]string{
		`local s = "x" while true do s = s .. s end`:                                                   tooLong,
		`table.concat({big, big})`:                                                                     tooLong,
		`big:gsub(".", "%0%0")`:                                                                        tooLong,
		`return ("%s%s"):format(big, big)`:                                                             tooLong,
		`return ("%[1]s"):rep(1e4):format(big)`:                                                        tooLong,
		`return ("%999999d%999999d"):format(1, 2)`:                                                     tooLong,
		`local t = {} for i = 1, 99 do t[big .. i] = true end`:                                         tooMany,
		`for i = 1, 99 do local s, g = big:sub(i), f f = function() return s, g end end`:               tooMany,
		`local t = {} for i = 1, 99 do t[i] = big t[-i] = #(big .. i) end return "shared and garbage"`: "shared and garbage",
	} {
		s.load(commandThat(big + body))
		expectIn(t, s.Try("try").Text, want)
	}
}

func TestSlowPatternsAndSortsAreStopped(t *testing.T) {
	t.Parallel()
	s := startScripted(t, "Scripts.TimeLimit=50")
	for _, call := range []string{"find(slow)", "match(slow)", "gmatch(slow)()", `gsub(slow, "")`} {
		s.load(commandThat(`local slow = (".-"):rep(20) .. "!" return ("x"):rep(200):` + call))
		expectIn(t, s.Try("try").Text, "stopped after 50ms")
	}
	s.load(commandThat(`local t, big = {}, ("x"):rep(1e6) for i = 1, 2e4 do t[i] = big end table.sort(t)`))
	expectIn(t, s.Try("try").Text, "stopped after 50ms")
}
