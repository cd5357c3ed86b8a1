package packet

// The tables behind DecodeClient and DecodeServer. They are never written after this.
var clientKinds, serverKinds = tabulate(
	accountDataFamily,
	actionBarFamily,
	auctionFamily,
	bankFamily,
	battleFamily,
	castFamily,
	castingFamily,
	characterFamily,
	channelFamily,
	charterFamily,
	chatFamily,
	combatFamily,
	consoleFamily,
	craftFamily,
	deathFamily,
	forcedMoveFamily,
	friendFamily,
	whoFamily,
	gameObjectFamily,
	giftFamily,
	gossipFamily,
	guildFamily,
	handshakeFamily,
	innFamily,
	inventoryFamily,
	itemQueryFamily,
	loginFamily,
	lootFamily,
	mailFamily,
	meetingStoneFamily,
	mountFamily,
	movementFamily,
	noticeFamily,
	partyFamily, partyLootFamily, partySignalFamily,
	petFamily,
	petCareFamily,
	playerFamily,
	queryFamily,
	questGiverFamily,
	questLogFamily,
	reputationFamily,
	shopFamily,
	spellbookFamily,
	spellLogFamily,
	splineFamily,
	statusFamily,
	surveyFamily,
	taxiFamily,
	teleportFamily,
	ticketFamily,
	instanceFamily,
	duelFamily,
	tradeFamily,
	trainingFamily, talentFamily,
	updateFamily,
)

// family lists the packets of one file by their sender.
type family struct{ client, server []kind }

// kind ties opcodes to the struct that they decode into.
type kind struct {
	opcodes []Opcode
	create  func(Opcode) Packet
}

type kindTable [OpcodeCount]func(Opcode) Packet

// one is the kind of a struct that has a single opcode.
func one[T any, P interface {
	*T
	Packet
}]() kind {
	return shared(func(Opcode) Packet { return P(new(T)) }, P(new(T)).Opcode())
}

// shared is the kind of a struct that several opcodes share.
func shared(create func(Opcode) Packet, opcodes ...Opcode) kind { return kind{opcodes, create} }

func tabulate(families ...family) (client, server kindTable) {
	for _, f := range families {
		client.add(f.client)
		server.add(f.server)
	}
	return client, server
}

func (t *kindTable) add(kinds []kind) {
	for _, k := range kinds {
		for _, op := range k.opcodes {
			if t[op] != nil {
				panic("packet: two types claim " + op.String())
			}
			t[op] = k.create
		}
	}
}
