package value

// Replace gives the string other bytes, which it keeps. Room is the length that
// Redis would have reserved for them, or 0 for no more than they need.
func (s *String) Replace(data []byte, room int) {
	s.enc, s.data, s.room, s.shared = EncRaw, data, room, false
}

// NewRawString makes a string of bytes that it keeps.
func NewRawString(data []byte) *String { return &String{enc: EncRaw, data: data} }
