package command

import (
	"cmp"
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// Schema is a JSON Schema, in the part of the language that OpenAPI 3.0 shares.
type Schema map[string]any

// ArgsSchema describes the command's Args.
func (c *Command) ArgsSchema() Schema {
	properties := Schema{targetArgument: Schema{"type": "string", "description": "what `on` takes: " + cmp.Or(c.Takes, TargetAny).String()}}
	schema := Schema{"type": "object", "properties": properties, "additionalProperties": false}
	var required []string
	for i := range c.Params {
		p := &c.Params[i]
		properties[p.Name] = p.schema()
		if !p.Optional && !p.repeats {
			required = append(required, p.Name)
		}
	}
	if len(required) > 0 {
		schema["required"] = required
	}
	return schema
}

func (p *Param) schema() Schema {
	schema := Schema{"type": p.Type}
	switch {
	case p.Type == "integer", p.Type == "number":
		schema["minimum"], schema["maximum"] = p.least, p.most
	case p.Secret:
		schema["format"] = "password"
	case len(p.Enum) > 0:
		schema["enum"] = p.Enum
	}
	if p.Repeated {
		schema = Schema{"type": "array", "items": schema}
	}
	schema["description"] = p.describe()
	return schema
}

// DataSchema describes the Data of the command's successful Reply.
func (c *Command) DataSchema() Schema { return schemaOf(c.result, nil) }

// schemaOf describes how encoding/json writes a type. within is the structs that contain it.
func schemaOf(t reflect.Type, within []reflect.Type) Schema {
	switch zero := reflect.Zero(t); {
	case t.Kind() == reflect.Pointer:
		schema := schemaOf(t.Elem(), within)
		schema["nullable"] = true
		return schema
	case t == reflect.TypeFor[time.Time]():
		return Schema{"type": "string", "format": "date-time"}
	case t.Kind() == reflect.Interface, t.Implements(reflect.TypeFor[json.Marshaler]()), slices.Contains(within, t):
		return Schema{"nullable": true}
	case t.Kind() == reflect.String, t.Implements(reflect.TypeFor[encoding.TextMarshaler]()):
		return Schema{"type": "string"}
	case t.Kind() == reflect.Bool:
		return Schema{"type": "boolean"}
	case zero.CanInt(), zero.CanUint():
		return Schema{"type": "integer", "format": "int64"}
	case zero.CanFloat():
		return Schema{"type": "number"}
	case t.Kind() == reflect.Map:
		return Schema{"type": "object", "nullable": true, "additionalProperties": schemaOf(t.Elem(), within)}
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8:
		return Schema{"type": "string", "format": "byte", "nullable": true}
	case t.Kind() == reflect.Slice, t.Kind() == reflect.Array:
		return Schema{"type": "array", "nullable": true, "items": schemaOf(t.Elem(), within)}
	}
	properties := Schema{}
	addProperties(properties, t, append(within, t))
	return Schema{"type": "object", "properties": properties}
}

// addProperties describes a struct's fields. Its own hide those of the structs that it embeds.
func addProperties(properties Schema, t reflect.Type, within []reflect.Type) {
	own := Schema{}
	for field := range t.Fields() {
		switch name, _, _ := strings.Cut(field.Tag.Get("json"), ","); {
		case field.Anonymous && name == "" && field.Type.Kind() == reflect.Struct:
			addProperties(properties, field.Type, within)
		case field.IsExported() && name != "-":
			own[cmp.Or(name, field.Name)] = schemaOf(field.Type, within)
		}
	}
	maps.Copy(properties, own)
}
