package gm

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"unicode"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/rules/character"
)

// maxDumpBytes bounds a character's dump. One with full bags, bank and mailbox has a small part of that.
const maxDumpBytes = 16 << 20

func (g *GM) pdumpCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "pdump write", Level: account.Administrator, Effect: command.ChangesServer,
		Summary: "Writes a character, with its items, pets and mail, to a new file in PDump.Dir.", Example: "pdump write bob.dump Bob"}, g.pdumpWrite)
	command.Add(r, command.Spec{Path: "pdump load", Level: account.Administrator, Effect: command.ChangesCharacters,
		Summary: "Makes a new character of a file in PDump.Dir that Castellan or VMaNGOS has written.", Example: "pdump load bob.dump alice Robert"}, g.pdumpLoad)
}

type dumpFile struct {
	File string `help:"a file's name, with no folder"`
}

func (f dumpFile) Check(command.Call) error {
	if !filepath.IsLocal(f.File) || strings.HasPrefix(f.File, ".") || len(f.File) > 100 ||
		strings.ContainsFunc(f.File, func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune("._- ", r)
		}) {
		return command.Fail(command.BadArgument, "A dump's name has up to 100 letters, digits, blanks, dots, - and _, and no folder. The setting PDump.Dir says where dumps are.")
	}
	return nil
}

// open opens the file, which may not lead out of the folder.
func (f dumpFile) open(dir string, flags int) (*os.File, error) {
	if err := os.MkdirAll(dir, 0o700); err != nil {
		return nil, err
	}
	root, err := os.OpenRoot(dir)
	if err != nil {
		return nil, err
	}
	defer root.Close()
	file, err := root.OpenFile(f.File, flags, 0o600)
	switch {
	case errors.Is(err, fs.ErrExist):
		err = command.Fail(command.Conflict, "There is a dump named %s already. Choose another name.", f.File)
	case errors.Is(err, fs.ErrNotExist):
		err = command.Fail(command.NotFound, "There is no %s in %s.", f.File, dir)
	}
	return file, err
}

// Dumped is the result of the pdump commands.
type Dumped struct {
	Character command.Character `json:"character"`
	File      string            `json:"file"`
	Bytes     int               `json:"bytes"`
	Loaded    bool              `json:"loaded"`
}

// Text implements command.Result.
func (d Dumped) Text() string {
	return fmt.Sprintf("%s (guid %d) is %s %s.", d.Character.Name, d.Character.GUID, map[bool]string{false: "written to", true: "loaded from"}[d.Loaded], d.File)
}

type pdumpWrite struct {
	dumpFile
	Character string `help:"a character's name or guid" link:"player" arg:"subject"`
}

func (g *GM) pdumpWrite(ctx context.Context, call command.Call, p pdumpWrite) (Dumped, error) {
	who, err := g.Characters.Find(ctx, p.Character)
	if guid, notNumber := strconv.ParseUint(p.Character, 10, 32); notNumber == nil {
		who, err = g.Characters.Get(ctx, uint32(guid))
	}
	if errors.Is(err, character.ErrNotFound) {
		return Dumped{}, command.PlayerNotFound(p.Character)
	} else if err = cmp.Or(err, call.OutranksOrIs(ctx, who.Account)); err != nil {
		return Dumped{}, err
	}
	dump, err := g.Characters.Dump(ctx, who.ID)
	if err != nil {
		return Dumped{}, err
	}
	file, err := p.open(g.DumpDir, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
	if err != nil {
		return Dumped{}, err
	}
	_, err = file.Write(dump)
	if err = errors.Join(err, file.Sync(), file.Close()); err != nil {
		err = errors.Join(err, os.Remove(file.Name()))
	}
	return Dumped{characterOf(who.Identity), p.File, len(dump), false}, err
}

type pdumpLoad struct {
	dumpFile
	Account command.Account `help:"who gets the character" rank:"self"`
	Name    string          `help:"its name; the dump's own if left out" arg:"optional"`
	GUID    uint32          `help:"its guid; a new one if left out" arg:"optional" range:"0,2000000000"`
}

func (g *GM) pdumpLoad(ctx context.Context, _ command.Call, p pdumpLoad) (Dumped, error) {
	file, err := p.open(g.DumpDir, os.O_RDONLY)
	if err != nil {
		return Dumped{}, err
	}
	defer file.Close()
	dump, err := io.ReadAll(io.LimitReader(file, maxDumpBytes+1))
	if err != nil {
		return Dumped{}, err
	} else if len(dump) > maxDumpBytes {
		return Dumped{}, command.Fail(command.BadArgument, "%s is larger than the %d MiB that a dump may have.", p.File, maxDumpBytes>>20)
	}
	owner, err := g.Accounts.Standing(ctx, p.Account.ID)
	if err != nil {
		return Dumped{}, err
	}
	made, err := g.Characters.LoadDump(ctx, dump, character.Arrival{Owner: owner, Name: p.Name, GUID: p.GUID, NewPetNumber: g.Pets.NewNumber})
	if _, refusal := errors.AsType[character.Refusal](err); refusal || errors.Is(err, character.ErrGUIDTaken) {
		err = command.Fail(command.Conflict, "Nothing was loaded: %v. A name and a guid may follow the account.", err)
	} else if errors.Is(err, character.ErrBadDump) {
		err = command.Fail(command.BadArgument, "Nothing was loaded from %s: %v.", p.File, err)
	}
	return Dumped{characterOf(made.Identity), p.File, len(dump), true}, err
}
