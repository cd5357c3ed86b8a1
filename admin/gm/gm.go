// Package gm is the admin commands, a file to a family. Each file declares its commands and holds
// their parameters, functions and results; package command does the rest.
//
// Commands run on their callers' goroutines, many at once, and only through a command.Dispatcher.
package gm

import (
	"time"

	"github.com/castellan-server/castellan/admin/audit"
	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/admin/link"
	"github.com/castellan-server/castellan/admin/schedule"
	"github.com/castellan-server/castellan/admin/token"
	"github.com/castellan-server/castellan/admin/webhook"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/clock"
	"github.com/castellan-server/castellan/core/conf"
	"github.com/castellan-server/castellan/core/rules/calendar"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/edit"
	"github.com/castellan-server/castellan/core/rules/ledger"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/weather"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/social/battle"
	"github.com/castellan-server/castellan/core/social/channel"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/social/guild"
	"github.com/castellan-server/castellan/core/social/instance"
	"github.com/castellan-server/castellan/core/social/mail"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/social/ticket"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

// Deps is what the commands work on. Declaring them uses none of it.
type Deps struct {
	Dispatcher *command.Dispatcher
	Accounts   *account.Accounts
	Audit      *audit.Trail
	Clock      clock.Clock
	ExportDir  string // the only folder that `audit export` writes to
	DumpDir    string // the only folder that `pdump` uses

	ApplySettings func(before, after *conf.Settings) // after `reload config`

	Tokens   *token.Issuer
	Schedule *schedule.Schedule
	Webhooks *webhook.Webhooks
	Links    *link.Links
	Realms   *auth.Realms

	World       *world.World
	Editor      *edit.Editor
	Terrain     *terrain.Terrain
	Calendar    *calendar.Calendar
	Weather     *weather.Skies
	Characters  *character.Service
	Sessions    *session.Server
	Countdown   *session.Countdown
	Spells      *spell.Engine
	Pets        *pet.Service
	Instances   *instance.Service
	Battles     *battle.Service
	Tickets     *ticket.Service
	Parties     *party.Service
	Scripts     *Scripts
	Chat        *chat.Service
	Channels    *channel.Service
	Guilds      *guild.Service
	Ledger      *ledger.Ledger
	Mail        *mail.Service
	Settings    *conf.Settings
	Logging     Logging
	Version     string
	Started     time.Time
	CharacterDB *store.DB // for reports; changes go through the services
}

// GM holds the commands' functions.
type GM struct {
	Deps
}

// Register declares every command.
func Register(r *command.Registry, deps Deps) {
	g := &GM{deps}
	for _, family := range []func(*command.Registry){
		g.accountCommands,
		g.accountListCommands,
		g.accountSetCommands,
		g.auditCommands,
		g.banCommands,
		g.battleCommands,
		g.castCommands,
		g.combatCommands,
		g.banInfoCommands,
		g.banCharacterCommands,
		g.channelCommands,
		g.characterCommands,
		g.cheatCommands,
		g.deletedCommands,
		g.eventCommands,
		g.gmModeCommands,
		g.goCommands,
		g.goPlaceCommands,
		g.gobjectCommands,
		g.gobjectInfoCommands,
		g.gpsCommands,
		g.guildCommands,
		g.groupCommands,
		g.summonCommands,
		g.helpCommands,
		g.honorCommands,
		g.itemCommands,
		g.instanceCommands,
		g.inventoryCommands,
		g.keyCommands,
		g.learnCommands,
		g.linkCommands,
		g.lookupCommands,
		g.lookupPlayerCommands,
		g.onlineCommands,
		g.lookupAccountCommands,
		g.mailCommands,
		g.mmapCommands,
		g.moderationCommands,
		g.modifyCommands,
		g.npcCommands,
		g.npcInfoCommands,
		g.npcSetCommands,
		g.npcSpawnCommands,
		g.permissionCommands,
		g.petCommands,
		g.npcGroupCommands,
		g.poolCommands,
		g.placeCommands,
		g.questCommands,
		g.reloadCommands,
		g.reloadConfigCommands,
		g.realmCommands,
		g.resetCommands,
		g.respawnCommands,
		g.scriptCommands,
		g.serverCommands,
		g.shutdownCommands,
		g.speechCommands,
		g.spellInfoCommands,
		g.teleportCommands,
		g.ticketCommands,
		g.totpCommands,
		g.triggerCommands,
		g.weatherCommands,
		g.webhookCommands,
		g.wpCommands,
		g.autobroadcastCommands,
		g.characterTraitCommands,
		g.debugCommands,
		g.exploreCommands,
		g.graveyardCommands,
		g.listCommands,
		g.maintenanceCommands,
		g.measureCommands,
		g.pdumpCommands,
		g.playerCommands,
		g.profileCommands,
		g.scheduleCommands,
		g.skillCommands,
		g.unitControlCommands,
		g.unitInfoCommands,
		g.unitShowCommands,
		g.windowCommands,
	} {
		family(r)
	}
}
