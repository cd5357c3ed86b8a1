package conf

// Game holds the settings of the world daemon.
type Game struct {
	RealmID         uint32 `key:"RealmID" default:"1" range:"1,255" help:"This realm's id in the realmlist table."`
	WorldServerPort uint16 `key:"WorldServerPort" default:"8085" help:"Port of the world daemon."`
	DataDir         string `key:"DataDir" help:"Folder with the client's data: 5875/dbc (or dbc), maps, vmaps, mmaps."`
}
