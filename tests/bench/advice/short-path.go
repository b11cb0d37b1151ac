// build: go build
// fixed: go build
// advice: short path
// filter: message~"inline width"

package main

import "fmt"

func width(r rune) int {
	if r < 0x300 {
		return 1
	}
	switch {
	case r >= 0x300 && r <= 0x36f, r >= 0x200b && r <= 0x200f, r >= 0xfe00 && r <= 0xfe0f:
		return 0
	case r >= 0x1100 && r <= 0x115f, r >= 0x2e80 && r <= 0xa4cf, r >= 0xac00 && r <= 0xd7a3:
		return 2
	case r >= 0xf900 && r <= 0xfaff, r >= 0xfe30 && r <= 0xfe6f, r >= 0xff00 && r <= 0xff60:
		return 2
	case r >= 0xffe0 && r <= 0xffe6, r >= 0x1f300 && r <= 0x1f64f, r >= 0x20000 && r <= 0x3fffd:
		return 2
	}
	return 1
}

func main() {
	text := make([]rune, 2048)
	for i := range text {
		text[i] = rune('a' + i%26)
	}
	text[100], text[900] = 0x4e2d, 0x301
	total := 0
	for range 30000 {
		for _, r := range text {
			total += width(r)
		}
	}
	fmt.Println(total)
}
