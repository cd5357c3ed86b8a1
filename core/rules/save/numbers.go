package save

import (
	"database/sql/driver"
	"fmt"
	"reflect"
	"strconv"
	"strings"
)

// Numbers is a column that holds an array of 32-bit integers as text, each followed by a blank.
type Numbers[A comparable] struct{ List A }

// Value writes the text.
func (n Numbers[A]) Value() (driver.Value, error) {
	var text []byte
	list := reflect.ValueOf(n.List)
	for i := range list.Len() {
		text = fmt.Append(text, list.Index(i).Interface(), " ")
	}
	return string(text), nil
}

// Scan reads the text. Numbers that are missing or malformed read as zero, as they do in VMaNGOS.
func (n *Numbers[A]) Scan(column any) error {
	*n = Numbers[A]{}
	if column == nil {
		return nil
	}
	list, words := reflect.ValueOf(&n.List).Elem(), strings.Fields(fmt.Sprintf("%s", column))
	for i, word := range words[:min(len(words), list.Len())] {
		number, _ := strconv.ParseInt(word, 10, 64)
		if element := list.Index(i); element.CanInt() {
			element.SetInt(number)
		} else {
			element.SetUint(uint64(number))
		}
	}
	return nil
}
