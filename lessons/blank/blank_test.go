package blank

import "testing"

func TestFill(t *testing.T) {
	source := Values(map[string]string{"i": "12", "who": "ana"})
	for form, want := range map[string]string{
		"user:{who}:{i}":        "user:ana:12",
		"{i*7%10+1}":            "5",
		"{i*i-4} {i+who} {i-x}": "140 {i+who} {i-x}",
		"{i/5-3}":               "-1",
		`{"who":{i}}`:           `{"who":12}`,
		"return {1,2}":          "return {1,2}",
		"{tag}:{i:3}":           "{tag}:{i:3}",
		"{i/0} {who+1} {":       "{i/0} {who+1} {",
	} {
		if got := Parse(form).Fill(source); got != want {
			t.Errorf("%s gives %s, want %s", form, got, want)
		}
	}
}
