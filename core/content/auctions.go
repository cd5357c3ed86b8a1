package content

// Auctions holds what auction houses go by.
type Auctions struct {
	AuctionHouses map[uint32]AuctionHouse
	Suffixes      map[uint32]string // such as "of the Bear", by random property
}

// AuctionHouse is a row of AuctionHouse.dbc.
type AuctionHouse struct {
	ID uint32
	// DepositPercent is of what a vendor would pay, for each two hours. CutPercent is of the price.
	DepositPercent, CutPercent uint32
}

// The houses.
const (
	HouseStormwind = iota + 1
	HouseIronforge
	HouseDarnassus
	HouseUndercity
	HouseThunderBluff
	HouseOrgrimmar
	HouseNeutral
)

// Team returns the side that the house serves, or zero if it serves both.
func (h AuctionHouse) Team() Team {
	switch {
	case h.ID <= HouseDarnassus:
		return Alliance
	case h.ID <= HouseOrgrimmar:
		return Horde
	}
	return 0
}

// housesByFaction holds the cities' faction templates. No table of the game ties them to the houses.
var housesByFaction = map[uint32]uint32{
	11: HouseStormwind, 12: HouseStormwind, 55: HouseIronforge, 57: HouseIronforge, 534: HouseIronforge,
	79: HouseDarnassus, 80: HouseDarnassus, 68: HouseUndercity, 71: HouseUndercity,
	104: HouseThunderBluff, 105: HouseThunderBluff, 29: HouseOrgrimmar, 85: HouseOrgrimmar,
}

// HouseOf returns the house that an auctioneer of a faction template works for.
func (c *Catalog) HouseOf(template uint32) AuctionHouse {
	id, known := housesByFaction[template]
	switch faction := c.FactionTemplates[template]; {
	case known:
	case faction != nil && faction.Groups&uint32(Alliance) != 0:
		id = HouseStormwind
	case faction != nil && faction.Groups&uint32(Horde) != 0:
		id = HouseOrgrimmar
	default:
		id = HouseNeutral
	}
	return c.AuctionHouses[id]
}

func (l *loader) loadAuctions() {
	const houseFields, propertyFields, suffixField = 13, 16, 7
	// The game's own rates stand in for a missing file or row.
	l.AuctionHouses = map[uint32]AuctionHouse{HouseNeutral: {HouseNeutral, 25, 15}}
	for id := uint32(HouseStormwind); id < HouseNeutral; id++ {
		l.AuctionHouses[id] = AuctionHouse{id, 5, 5}
	}
	for _, r := range l.records("AuctionHouse", houseFields) {
		l.AuctionHouses[r.Uint(0)] = AuctionHouse{r.Uint(0), r.Uint(2), r.Uint(3)}
	}
	l.Suffixes = make(map[uint32]string)
	for _, r := range l.records("ItemRandomProperties", propertyFields) {
		l.Suffixes[r.Uint(0)] = r.Translated(suffixField)
	}
}
