package room

import (
	"context"
	"crypto/hmac"
	"crypto/rand"
	"crypto/sha256"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/cases"
	"golang.org/x/text/unicode/norm"

	"kvtutor/content/text"
)

// MaxName is how many characters a name can have.
const MaxName = 40

// alphabet leaves out what is easily misread on a projector.
const alphabet = "abcdefghjkmnpqrstuvwxyz23456789"

// spell writes some random bytes as two groups of characters.
func spell(random []byte) string {
	for i, b := range random {
		random[i] = alphabet[int(b)%len(alphabet)]
	}
	half := len(random) / 2
	return string(random[:half]) + "-" + string(random[half:])
}

func newCode() string {
	random := make([]byte, 8)
	_, _ = rand.Read(random) // never fails
	return spell(random)
}

// PIN is what a learner gives to come back under their name.
func (i Info) PIN(name string) string {
	mac := hmac.New(sha256.New, []byte(i.Secret))
	mac.Write([]byte("pin\x00" + idOf(name)))
	return spell(mac.Sum(nil)[:6])
}

// idOf is the same for names that differ only in case, width or spacing.
func idOf(name string) string {
	return strings.Join(strings.Fields(cases.Fold().String(norm.NFKC.String(name))), " ")
}

// bare is a code or a PIN without what people vary when they copy one.
func bare(code string) string { return strings.NewReplacer(" ", "", "-", "").Replace(idOf(code)) }

func cleanName(typed string) (string, error) {
	name := strings.Join(strings.Fields(typed), " ")
	hidden := func(c rune) bool { return !unicode.IsPrint(c) || c == utf8.RuneError }
	switch {
	case utf8.RuneCountInString(name) > MaxName:
		return "", text.Fail("room.long_name", "count", MaxName)
	case strings.ContainsFunc(name, hidden):
		return "", text.Fail("room.odd_name")
	case !strings.ContainsFunc(name, func(c rune) bool { return unicode.IsLetter(c) || unicode.IsDigit(c) }):
		return "", text.Fail("room.no_name")
	}
	return name, nil
}

// Claim is a name that has been asked for.
type Claim struct {
	Name string // as it was first given
	// PIN is set if the name was free. Otherwise it has an owner, who knows the PIN.
	PIN string
}

// Claim takes a name if it is free. Once it returns a PIN, the name is on the disk.
func (r *Room) Claim(typed string) (Claim, error) {
	name, err := cleanName(typed)
	if err != nil {
		return Claim{}, err
	}
	r.mu.Lock()
	defer r.mu.Unlock()
	id := idOf(name)
	if m := r.members[id]; m != nil {
		return Claim{Name: m.Name}, nil
	}
	if p, err := r.pulse(); err != nil {
		return Claim{}, err
	} else if p.locked {
		return Claim{}, text.Fail("room.locked")
	}
	if len(r.members) >= namesPerSeat*r.Seats() {
		return Claim{}, text.Fail("room.full")
	}
	m := &member{id: id, Learner: Learner{Name: name}}
	if err := r.add(id, m.Learner); err != nil {
		return Claim{}, err
	}
	r.members[id] = m
	return Claim{Name: name, PIN: r.info.PIN(name)}, nil
}

// Prove gives a name's claim to whoever knows its PIN. It takes its time over a name that has often been guessed at.
func (r *Room) Prove(ctx context.Context, name, pin string) (Claim, error) {
	claim := Claim{Name: name, PIN: r.info.PIN(name)}
	if !r.pins.try(ctx, idOf(name), same(pin, claim.PIN)) {
		return Claim{}, text.Fail("room.wrong_pin")
	}
	return claim, nil
}
