package app

import (
	"context"
	"slices"
	"time"

	"github.com/castellan-server/castellan/core/auth"
	"github.com/castellan-server/castellan/core/content"
	"github.com/castellan-server/castellan/core/content/starter"
	"github.com/castellan-server/castellan/core/rules/ai"
	"github.com/castellan-server/castellan/core/rules/battleground"
	"github.com/castellan-server/castellan/core/rules/character"
	"github.com/castellan-server/castellan/core/rules/combat"
	"github.com/castellan-server/castellan/core/rules/death"
	"github.com/castellan-server/castellan/core/rules/eventai"
	"github.com/castellan-server/castellan/core/rules/gossip"
	"github.com/castellan-server/castellan/core/rules/hazard"
	"github.com/castellan-server/castellan/core/rules/honor"
	"github.com/castellan-server/castellan/core/rules/item"
	"github.com/castellan-server/castellan/core/rules/loot"
	"github.com/castellan-server/castellan/core/rules/object"
	"github.com/castellan-server/castellan/core/rules/pet"
	"github.com/castellan-server/castellan/core/rules/progress"
	"github.com/castellan-server/castellan/core/rules/quest"
	"github.com/castellan-server/castellan/core/rules/reward"
	"github.com/castellan-server/castellan/core/rules/spawn"
	"github.com/castellan-server/castellan/core/rules/spell"
	"github.com/castellan-server/castellan/core/rules/talent"
	"github.com/castellan-server/castellan/core/rules/taxi"
	"github.com/castellan-server/castellan/core/rules/transport"
	"github.com/castellan-server/castellan/core/rules/weather"
	"github.com/castellan-server/castellan/core/session"
	"github.com/castellan-server/castellan/core/social/auction"
	"github.com/castellan-server/castellan/core/social/chat"
	"github.com/castellan-server/castellan/core/social/friend"
	"github.com/castellan-server/castellan/core/social/party"
	"github.com/castellan-server/castellan/core/social/ticket"
	"github.com/castellan-server/castellan/core/store"
	"github.com/castellan-server/castellan/core/terrain"
	"github.com/castellan-server/castellan/core/world"
)

const (
	populationInterval = time.Minute
	purgeInterval      = 24 * time.Hour
)

// loadWorld reads the game data, and sets up the maps and the services that work on them.
func (a *App) loadWorld(ctx context.Context) error {
	if err := a.openDatabases(ctx, store.World, store.Characters, store.Logs); err != nil {
		return err
	}
	log, characters := a.logs.part("world"), a.Databases[store.Characters]
	catalog, err := a.loadCatalog(ctx)
	if err != nil {
		return err
	}
	lastItem, err := item.LastID(ctx, characters)
	if err != nil {
		return err
	}
	a.Terrain = terrain.New(a.Settings.DataDir, a.logs.part("terrain"))
	a.Terrain.SetPathfinding(a.Settings.Pathfinding)
	a.World = world.New(world.Config{
		Settings: a.Settings, Catalog: catalog, Terrain: a.Terrain,
		Clock: a.Clock, Bus: a.Bus, Log: log, Seed: a.Seed, ObserveTick: a.Metrics.ObserveTick, LastItem: lastItem,
	})
	spawn.Listen(a.Bus)
	a.Weather = weather.Listen(a.Bus)
	progress.Listen(a.Bus)
	taxi.Listen(a.Bus)
	talent.Listen(a.Bus)
	combat.Listen(a.Bus)
	a.startSpells()
	if err := a.Pets.Open(ctx, characters); err != nil {
		return err
	}
	ai.Listen(a.Bus)
	reward.Listen(a.Bus)
	loot.Listen(a.Bus)
	death.Listen(a.Bus)
	hazard.Listen(a.Bus)
	object.Listen(a.Bus)
	transport.Listen(a.Bus)
	auction.Listen(a.Bus)
	quest.Listen(a.Bus, a.Spells)
	gossip.Listen(a.Bus)
	a.startScripts()
	if err := a.startSpawns(ctx); err != nil {
		return err
	}
	a.DBScripts.Listen(a.Bus)
	eventai.Listen(a.Bus, a.World, a.DBScripts)

	a.Characters, err = character.New(ctx, character.Config{
		DB: characters, Accounts: a.Accounts, World: a.World, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus, Log: log,
		Parts: slices.Concat(append(spell.Parts(), loot.Part(), battleground.Part(), death.Part(), friend.Part()), quest.Parts(a.postLetter), pet.Parts(), honor.Parts()),
	})
	if err != nil {
		return err
	}
	a.onStop(func(context.Context) error {
		a.World.Close()
		a.Characters.Wait()
		return nil
	})
	if a.Parties, err = party.New(ctx, party.Config{
		DB: characters, Roster: &a.Characters.Roster, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus, Log: log,
	}); err != nil {
		return err
	}
	a.Chat = &chat.Service{Settings: a.Settings, Roster: a.Characters}
	if err := a.startInstances(ctx); err != nil {
		return err
	}
	if a.Tickets, err = ticket.New(ctx, ticket.Config{DB: characters, Roster: a.Characters, Settings: a.Settings, Clock: a.Clock, Bus: a.Bus}); err != nil {
		return err
	}
	if err := a.startEconomy(ctx); err != nil { // before anyone is erased, since it settles what they leave
		return err
	}
	if err := a.startBattles(ctx); err != nil {
		return err
	}
	if err := a.startHonor(ctx); err != nil {
		return err
	}
	if err := a.startSocial(ctx); err != nil {
		return err
	}
	a.every(purgeInterval, "erase deleted characters", a.Characters.PurgeExpired)
	return a.Characters.PurgeExpired(ctx)
}

func (a *App) contentSource() content.Source {
	return content.Source{World: a.Databases[store.World], DataDir: a.Settings.DataDir, Patch: a.Settings.WowPatch, Log: a.logs.part("content")}
}

func (a *App) loadCatalog(ctx context.Context) (*content.Catalog, error) {
	log, db := a.logs.part("content"), a.Databases[store.World]
	if installed, err := starter.Install(ctx, db); err != nil {
		return nil, err
	} else if installed {
		log.Info("the world database was empty, so it now holds the starter world; `castellan world import` replaces that")
	}
	catalog, err := content.Load(ctx, a.contentSource())
	if err != nil {
		return nil, err
	}
	log.Infof("loaded %d creatures, %d game objects, %d items and %d spells",
		len(catalog.CreatureSpawns), len(catalog.ObjectSpawns), len(catalog.ItemTemplates), len(catalog.Spells))
	if !catalog.HasClientData && !starter.Is(catalog) {
		log.Warn("DataDir is not set, so there is no terrain, and class skills, talents and most emotes are missing")
	}
	return catalog, nil
}

// startRealm opens the world to players, and keeps the realm's row up to date.
func (a *App) startRealm(ctx context.Context) error {
	s, port := a.Settings, a.port(WorldPort)
	if err := a.Accounts.ResetOnline(ctx); err != nil {
		return err
	}
	// Alone, mangosd may stand behind a forwarded port, which its row then names.
	row, err := a.Realms.Register(ctx, auth.Registration{ID: s.RealmID, Port: port.number(), KeepPort: a.Role == Both, GameType: s.GameType, Category: s.RealmZone})
	if err != nil {
		return err
	}
	if err := a.Realms.Advertise(ctx, s.RealmID, string(s.RealmName), string(s.RealmAddress)); err != nil {
		return err
	}
	if row.Port != port.number() {
		a.logs.Warnf("realmlist.port sends players to port %d, but WorldServerPort is %d; unless the one is forwarded to the other, change either", row.Port, port.number())
	}
	if a.lease != nil {
		a.lease.Opened()
	}

	a.Sessions = session.NewServer(session.Config{
		Channels: a.Channels, Friends: a.Friends, Guilds: a.Guilds,
		Settings: s, Accounts: a.Accounts, Realms: a.Realms, Clock: a.Clock, Bus: a.Bus, Log: a.logs.part("sessions"), SOAPPort: a.soapPort(), Parties: a.Parties,
		Instances: a.Instances, Battles: a.Battles, Tickets: a.Tickets, Duels: a.Duels,
		Gifts: item.Gifts{Keeper: a.Trade.Keeper, DB: a.Databases[store.Characters]},
		World: a.World, Characters: a.Characters, Chat: a.Chat, Spells: a.Spells, Pets: a.Pets, Revival: a.Revival, Trade: a.Trade, Mail: a.Mail, Auctions: a.Auctions,
	})
	a.Countdown = session.NewCountdown(a.Sessions)
	port.serve = a.Sessions.Serve
	a.onStop(func(context.Context) error { return a.Sessions.Close() })
	a.onStop(func(context.Context) error { a.Battles.Stop(); return nil }) // first, so that nobody counts as a deserter
	a.every(populationInterval, "update the realm's population", func(ctx context.Context) error {
		census := a.Sessions.Census()
		return a.Realms.SetPopulation(ctx, s.RealmID, census.Online, census.Limit)
	})
	a.registerCommands()
	_, err = a.Scripts.Reload(a.Dispatcher.Registry())
	return err
}
