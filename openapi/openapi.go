// Package openapi owns the REST contract: the fixed routes in openapi.yaml, the table of resources,
// and the document that joins both to a registry's commands.
//
// Any goroutine may call it.
package openapi

import (
	"bytes"
	_ "embed" // for the fixed routes
	"fmt"
	"strings"

	"github.com/getkin/kin-openapi/openapi3"
	"go.yaml.in/yaml/v3"

	"github.com/castellan-server/castellan/admin/command"
)

// CommandsPath is the route that runs a line. Each command's own route is below it.
const CommandsPath = "/api/v1/commands"

//go:embed openapi.yaml
var fixed []byte

// Fixed returns the routes that do not depend on which commands there are.
func Fixed() (*openapi3.T, error) { return openapi3.NewLoader().LoadFromData(fixed) }

// Document returns the whole contract as YAML: the fixed routes, then the resources, then the commands.
func Document(registry *command.Registry) ([]byte, error) {
	var root yaml.Node // unlike a map, it keeps the order in which people should read
	if err := yaml.Unmarshal(fixed, &root); err != nil {
		return nil, err
	}
	document := root.Content[0]
	document.Content[0].HeadComment = ""
	paths := member(document, "paths")
	for _, r := range Resources() {
		if c := registry.Get(r.Command); c != nil && r.ID != "" {
			if err := member(member(paths, r.Path), strings.ToLower(r.Method)).Encode(r.operation(c, registry.ExampleArgs(c))); err != nil {
				return nil, fmt.Errorf("describing %s %s: %w", r.Method, r.Path, err)
			}
		}
	}
	for _, c := range registry.All() {
		route := CommandsPath + "/" + strings.ReplaceAll(c.Path, " ", "/")
		if err := member(member(paths, route), "post").Encode(commandOperation(c, registry.ExampleArgs(c))); err != nil {
			return nil, fmt.Errorf("describing %s: %w", route, err)
		}
	}
	var text bytes.Buffer
	encoder := yaml.NewEncoder(&text)
	encoder.SetIndent(2)
	err := encoder.Encode(document)
	return text.Bytes(), err
}

// member returns the value of a mapping's key, which it adds at the end if it is not there.
func member(mapping *yaml.Node, key string) *yaml.Node {
	for i := 0; i < len(mapping.Content); i += 2 {
		if mapping.Content[i].Value == key {
			return mapping.Content[i+1]
		}
	}
	value := &yaml.Node{Kind: yaml.MappingNode}
	mapping.Content = append(mapping.Content, &yaml.Node{Kind: yaml.ScalarNode, Value: key}, value)
	return value
}
