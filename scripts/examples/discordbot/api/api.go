// Package api is a client of Castellan's REST API, which oapi-codegen made from the published document.
// It has only the operations that the example bot and its test use.
package api

//go:generate go test . -update
