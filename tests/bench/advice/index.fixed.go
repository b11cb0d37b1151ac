package main

import "fmt"

//go:noinline
func dot(a, b []int32) (sum int32) {
	b = b[:len(a)]
	for i := range a {
		sum += a[i] * b[i]
	}
	return sum
}

func main() {
	a, b := make([]int32, 2048), make([]int32, 2048)
	for i := range a {
		a[i], b[i] = int32(i%7), int32(i%5)
	}
	total := 0
	for range 70000 {
		total += int(dot(a, b))
	}
	fmt.Println(total)
}
