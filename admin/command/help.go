package command

import (
	"fmt"
	"strings"

	"github.com/castellan-server/castellan/core/account"
)

// Usage returns a line such as "ban account ACCOUNT FOR [REASON]".
func (c *Command) Usage() string {
	words := []string{c.Path}
	for i := range c.Params {
		p := &c.Params[i]
		form := p.placeholder()
		switch {
		case p.Type == "boolean":
			form = "on/off"
		case len(p.Enum) > 0 && !p.Named:
			form = strings.Join(p.Enum, "/") // a | would start an escape in chat
		}
		if p.Named {
			form = p.Name + "=" + form
		}
		if p.Repeated {
			form += "..."
		}
		if p.Optional {
			form = "[" + form + "]"
		}
		words = append(words, form)
	}
	return strings.Join(words, " ")
}

func (p *Param) placeholder() string { return strings.ToUpper(p.Name) }

// describe returns the help with what the tags add to it.
func (p *Param) describe() string {
	text := p.Help
	if len(p.Enum) > 0 {
		text += "; one of " + strings.Join(p.Enum, ", ")
	}
	if p.fromTarget {
		text += "; the target's if left out"
	}
	if p.Default != "" {
		text += "; " + p.Default + " if left out"
	}
	return text
}

// Help returns the command's page of help. level is the one that it needs on this realm.
func (c *Command) Help(level account.Level) string {
	lines := []string{c.Summary, "Usage: " + c.Usage()}
	for i := range c.Params {
		lines = append(lines, fmt.Sprintf("  %s: %s", c.Params[i].placeholder(), c.Params[i].describe()))
	}
	if c.Takes != 0 {
		lines = append(lines, fmt.Sprintf("Target: the selection, or `on TARGET` with %s", c.Takes))
	}
	return strings.Join(append(lines, "Example: "+c.Example, "Level: "+level.String()), "\n")
}

// Reference returns the Markdown page that lists every command.
func (r *Registry) Reference() string {
	var page strings.Builder
	page.WriteString(`# Commands

This page is generated from the commands' declarations. Each word may be shortened to any start of it.
Quote an argument that has blanks with ` + "`\"…\"`, `'…'` or `[…]`" + `. A command marked *console only* also runs for an
administrator over SOAP, REST and unrestricted RA: see [permissions](permissions.md).
`)
	family := ""
	for _, c := range r.All() {
		if first, _, _ := strings.Cut(c.Path, " "); first != family {
			family = first
			fmt.Fprintf(&page, "\n## %s\n", family)
		}
		c.writeReference(&page)
	}
	return page.String()
}

func (c *Command) writeReference(page *strings.Builder) {
	facts := []string{"Level " + c.Level.String()}
	if c.Level == account.Console {
		facts = append(facts, "*console only*")
	}
	if !c.Changes() {
		facts = append(facts, "changes nothing")
	}
	if c.NoKeys {
		facts = append(facts, "not for API keys")
	}
	if c.Takes != 0 {
		facts = append(facts, "target: "+c.Takes.String())
	}
	fmt.Fprintf(page, "\n### `%s`\n\n%s\n\n%s.\n\n", c.Usage(), c.Summary, strings.Join(facts, ", "))
	for i := range c.Params {
		fmt.Fprintf(page, "- `%s`: %s\n", c.Params[i].Name, c.Params[i].describe())
	}
	if len(c.Params) > 0 {
		page.WriteString("\n")
	}
	fmt.Fprintf(page, "Example: `%s`\n", c.Example)
}

// Explain says why some words are not a command that the caller can have help on. It repeats none of them.
func (r Rights) Explain(words string) *Failure {
	switch inv := r.dispatcher.config.Registry.parseLine(words); {
	case inv.reached != nil:
		return inv.unknown(r.May)
	case inv.command == nil:
		return inv.failure
	default:
		return firstFailure(r.authorise(inv.command), Fail(BadArgument, "Leave the arguments out: `help %s`.", inv.command.Path))
	}
}
