package xlsx

import (
	"io"
)

// An unpacker yields a part that another core unpacks meanwhile, some pieces ahead.
type unpacker struct {
	full, empty chan []byte
	err         error // set before full is closed
	piece, rest []byte
}

func unpackAhead(part io.ReadCloser) *unpacker {
	const pieces, pieceSize = 8, 128 << 10
	u := &unpacker{full: make(chan []byte, pieces), empty: make(chan []byte, pieces)}
	for range pieces {
		u.empty <- nil
	}
	go func() {
		defer close(u.full)
		defer part.Close()
		for piece := range u.empty {
			if piece == nil {
				piece = make([]byte, pieceSize)
			}
			n := 0
			for more := 0; n < len(piece) && u.err == nil; n += more {
				more, u.err = part.Read(piece[n:])
			}
			u.full <- piece[:n]
			if u.err != nil {
				return
			}
		}
	}()
	return u
}

func (u *unpacker) Read(into []byte) (int, error) {
	for len(u.rest) == 0 {
		piece, more := <-u.full
		if !more {
			return 0, u.err
		}
		if u.piece != nil {
			u.empty <- u.piece
		}
		u.piece, u.rest = piece, piece
	}
	n := copy(into, u.rest)
	u.rest = u.rest[n:]
	return n, nil
}

// Close lets the other core stop.
func (u *unpacker) Close() { close(u.empty) }
