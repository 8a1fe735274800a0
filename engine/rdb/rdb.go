// Package rdb turns a value into the payload of DUMP and back. The format is
// Redis 8.8's own, so a payload can be carried between the two in either direction.
//
//	00     01 76    0e 00     e3 53 16 cd 4a 0b 9e bf
//	type   value    version   CRC-64 of all that comes before
//
// A packed encoding is written as the bytes it already is, and the others one
// element at a time. A string, or a listpack, is shortened to an integer or
// compressed where that helps.
//
// The hard case is a payload that lies. No count is believed beyond the bytes
// that are left, compressed data is checked before room is made for it, and a
// packed value must meet every invariant that its type relies on. Of older
// versions, only the layouts that Redis 8.8 still writes are read. Unlike Redis,
// a value that is cut short is refused rather than filled up from the footer.
package rdb

import (
	"encoding/binary"
	"errors"
	"hash/crc64"
)

// version is the newest format that is read, and the one that is written.
const version = 14

const (
	checksumSize = 8
	footerSize   = 2 + checksumSize
)

// The first byte of a payload says how the value is laid out.
const (
	typeString      = 0
	typeSet         = 2
	typeHash        = 4
	typeZSet        = 5
	typeIntset      = 11
	typePackedHash  = 16
	typePackedZSet  = 17
	typeList        = 18
	typePackedSet   = 20
	typeTimedHash   = 24
	typePackedTimed = 25
	typeStream      = 27
	plainNode       = 1 // in a list: one large element
	packedNode      = 2 // in a list: a listpack
)

// The first byte of a length says how long the length is, or that a string is
// stored in another way.
const (
	length6     = 0x00
	length14    = 0x40
	length32    = 0x80
	length64    = 0x81
	stringInt8  = 0xc0
	stringInt16 = 0xc1
	stringInt32 = 0xc2
	stringLZF   = 0xc3
)

// The ways in which a payload can be wrong.
var (
	ErrFooter  = errors.New("the payload's version or checksum is wrong")
	ErrCorrupt = errors.New("the payload is corrupt")
)

// Reserve is asked, as the work grows, whether it may take this many more bytes
// of real memory. Its error ends the work.
type Reserve func(bytes int64) error

// checksum is the Jones CRC, which unlike the library's is not inverted at either end.
func checksum(data []byte) uint64 {
	return ^crc64.Update(^uint64(0), crc64.MakeTable(0x95ac9329ac4bc9b5), data)
}

func seal(body []byte) []byte {
	body = binary.LittleEndian.AppendUint16(body, version)
	return binary.LittleEndian.AppendUint64(body, checksum(body))
}

// unseal checks the footer and cuts it off. A checksum of zero stands for none.
func unseal(payload []byte) ([]byte, error) {
	end := len(payload) - footerSize
	if end < 0 || binary.LittleEndian.Uint16(payload[end:]) > version {
		return nil, ErrFooter
	}
	summed := len(payload) - checksumSize
	if sum := binary.LittleEndian.Uint64(payload[summed:]); sum != 0 && sum != checksum(payload[:summed]) {
		return nil, ErrFooter
	}
	return payload[:end], nil
}
