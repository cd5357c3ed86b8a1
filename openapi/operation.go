package openapi

import (
	"fmt"
	"maps"
	"net/http"
	"slices"
	"strconv"
	"strings"

	"github.com/castellan-server/castellan/admin/command"
)

// object is any mapping in the document.
type object = command.Schema

// operation is an OpenAPI Operation Object.
type operation struct {
	ID          string   `yaml:"operationId"`
	Tags        []string `yaml:"tags,flow"`
	Summary     string   `yaml:"summary"`
	Description string   `yaml:"description"`
	Parameters  []object `yaml:"parameters"`
	Body        object   `yaml:"requestBody,omitempty"`
	Responses   object   `yaml:"responses"`
}

func ref(name string) object { return object{"$ref": "#/components/" + name} }

func jsonContent(schema object) object { return object{"application/json": object{"schema": schema}} }

// newOperation describes what all the routes that run a command have in common.
func newOperation(id, tag string, c *command.Command) operation {
	op := operation{
		ID: id, Tags: []string{tag}, Summary: c.Summary,
		Description: fmt.Sprintf("Runs `%s`, which needs level %s unless this realm says otherwise.", c.Usage(), c.Level),
		Parameters:  []object{ref("parameters/OnBehalfOf")},
		Responses:   object{"default": ref("responses/Failure")},
	}
	if c.Changes() {
		op.Parameters = append(op.Parameters, ref("parameters/IdempotencyKey"), ref("parameters/DryRun"))
	}
	if c.NoKeys {
		op.Description += " An API key may not run it."
	}
	return op
}

// takeBody gives the operation a body of named arguments.
func (op *operation) takeBody(args object, example command.Args) {
	maps.DeleteFunc(example, func(name string, _ any) bool { return args["properties"].(object)[name] == nil })
	op.Body = object{"required": args["required"] != nil, "content": object{"application/json": object{"schema": args, "example": example}}}
}

// argsOf is a command's arguments without a target that it would ignore.
func argsOf(c *command.Command) object {
	args := c.ArgsSchema()
	if c.Takes == 0 && !slices.ContainsFunc(c.Params, func(p command.Param) bool { return p.Name == "target" }) {
		delete(args["properties"].(object), "target")
	}
	return args
}

// commandOperation describes a command's own route.
func commandOperation(c *command.Command, example command.Args) operation {
	id := "run"
	for word := range strings.FieldsSeq(c.Path) {
		id += strings.ToUpper(word[:1]) + word[1:]
	}
	family, _, _ := strings.Cut(c.Path, " ")
	op := newOperation(id, "command: "+family, c)
	op.takeBody(argsOf(c), example)
	op.Responses["200"] = object{"description": "The command succeeded.", "content": jsonContent(object{
		"type": "object", "required": []string{"text", "data", "audit_id"},
		"properties": object{"text": object{"type": "string"}, "data": c.DataSchema(), "audit_id": object{"type": "integer", "format": "int64"}},
	})}
	return op
}

// operation describes a resource by the command that serves it.
func (r Resource) operation(c *command.Command, example command.Args) operation {
	tag, _, _ := strings.Cut(strings.TrimPrefix(r.Path, "/api/v1/"), "/")
	op := newOperation(r.ID, tag, c)
	args := argsOf(c)
	properties := args["properties"].(object)
	required, _ := args["required"].([]string)
	var parameters []object
	for _, p := range c.Params {
		inPath := strings.Contains(r.Path, "{"+p.Name+"}")
		if !inPath && r.TakesBody() {
			continue
		}
		schema := properties[p.Name].(object)
		parameter := object{"name": p.Name, "in": "query", "description": schema["description"], "schema": schema, "required": slices.Contains(required, p.Name)}
		if inPath {
			parameter["in"], parameter["required"] = "path", true
		}
		parameters = append(parameters, parameter)
		delete(schema, "description")
		delete(properties, p.Name)
		required = slices.DeleteFunc(required, func(name string) bool { return name == p.Name })
	}
	op.Parameters = append(parameters, op.Parameters...)
	if delete(args, "required"); len(required) > 0 {
		args["required"] = required
	}
	if r.TakesBody() {
		op.takeBody(args, example)
	}
	response := object{"description": http.StatusText(r.Status)}
	if r.Status != http.StatusNoContent {
		response["content"] = jsonContent(c.DataSchema())
	}
	if r.Status != http.StatusOK {
		op.Responses["200"] = ref("responses/DryRunPassed")
	}
	op.Responses[strconv.Itoa(r.Status)] = response
	return op
}
