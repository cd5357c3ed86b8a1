package conf

// Help holds the settings of GM tickets.
type Help struct {
	Tickets     bool  `key:"GMTickets.Enable" default:"1" help:"Let players file tickets."`
	TicketLevel uint8 `key:"GMTickets.MinLevel" default:"0" help:"Level from which a character may file tickets."`
}
