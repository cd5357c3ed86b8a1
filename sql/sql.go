// Package sql holds the schemas of the four databases, as numbered migrations in MySQL's dialect.
// Package store applies them, translating for SQLite; docs/storage.md says how to add one.
package sql

import "embed"

// Migrations has a folder for each database, with files named NUMBER_subject.sql.
//
//go:embed realmd/*.sql world/*.sql characters/*.sql logs/*.sql
var Migrations embed.FS
