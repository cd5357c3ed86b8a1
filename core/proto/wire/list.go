package wire

// List8 marshals a count in one byte and then each element. A method expression such as
// (*Friend).marshal serves as each.
func List8[T any](io *IO, list *[]T, each func(*T, *IO)) {
	count := len(*list)
	U8(io, &count)
	Repeat(io, count, list, each)
}

// List16 is List8 with a count in two bytes.
func List16[T any](io *IO, list *[]T, each func(*T, *IO)) {
	count := len(*list)
	U16(io, &count)
	Repeat(io, count, list, each)
}

// List32 is List8 with a count in four bytes.
func List32[T any](io *IO, list *[]T, each func(*T, *IO)) {
	count := len(*list)
	U32(io, &count)
	Repeat(io, count, list, each)
}

// Repeat marshals count elements, each at least one byte long, where the layout gives the count
// elsewhere. A reader's list grows only as elements arrive, so a false count costs no memory.
func Repeat[T any](io *IO, count int, list *[]T, each func(*T, *IO)) {
	if !io.reading {
		if count != len(*list) {
			io.Failf("a list has %d elements where %d belong", len(*list), count)
		}
		Each(io, *list, each)
		return
	}
	if count < 0 || count > io.Left() {
		io.Failf("%w: %d elements wanted, %d bytes left", ErrShort, count, io.Left())
	}
	for *list = nil; len(*list) < count && io.err == nil; {
		readOne(io, list, each)
	}
}

// UntilEnd marshals a list that has no count and ends with the input.
func UntilEnd[T any](io *IO, list *[]T, each func(*T, *IO)) {
	if !io.reading {
		Each(io, *list, each)
		return
	}
	for *list = nil; io.Left() > 0; {
		readOne(io, list, each)
	}
}

// Each marshals every element of an array, or of a slice whose length both ends know.
func Each[T any](io *IO, array []T, each func(*T, *IO)) {
	for i := range array {
		each(&array[i], io)
	}
}

// Words marshals every element of an array as four bytes.
func Words[T Integer](io *IO, array []T) {
	for i := range array {
		U32(io, &array[i])
	}
}

func readOne[T any](io *IO, list *[]T, each func(*T, *IO)) {
	var zero T
	*list = append(*list, zero)
	each(&(*list)[len(*list)-1], io)
}
