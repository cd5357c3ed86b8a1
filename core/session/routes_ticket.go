package session

func ticketRoutes(r routes, c Config) {
	playing(r, c.Tickets.Status)
	playing(r, c.Tickets.Show)
	playing(r, c.Tickets.File)
	playing(r, c.Tickets.Edit)
	playing(r, c.Tickets.Withdraw)
	playing(r, c.Tickets.TakeSurvey)
}
