package conf

import "time"

// Economy holds the settings for trade, mail and auctions, and for the record of them.
type Economy struct {
	TwoSideTrade   bool `key:"AllowTwoSide.Interaction.Trade" default:"0" help:"Let the two sides trade with each other."`
	TwoSideMail    bool `key:"AllowTwoSide.Interaction.Mail" default:"0" help:"Let the two sides write to each other. Staff always may."`
	TwoSideAuction bool `key:"AllowTwoSide.Interaction.Auction" reload:"restart" default:"0" help:"Join all auction houses into one."`
	StaffTrades    bool `key:"GM.AllowTrades" default:"1" help:"0 keeps staff from trading, mailing goods, paying on delivery and using auctions."`

	MailDelay time.Duration `key:"MailDeliveryDelay" default:"3600" unit:"s" range:"0,2592000" help:"How long a player's letter takes if it holds an item or money."`

	RateAuctionTime    float32 `key:"Rate.Auction.Time" default:"1" range:"0.0001,40" help:"Multiplies how long auctions last."`
	RateAuctionDeposit float32 `key:"Rate.Auction.Deposit" default:"1" range:"0,1000" help:"Multiplies deposits."`
	RateAuctionCut     float32 `key:"Rate.Auction.Cut" default:"1" range:"0,1000" help:"Multiplies the house's share of a sale."`
	LeastDeposit       uint32  `key:"Auction.Deposit.Min" default:"0" help:"The least deposit, in copper, before its rate."`
	AuctionsPerAccount int     `key:"Auction.AccountConcurrentLimit" default:"0" range:"0,1000000" help:"Auctions that an account may have in one house; 0 is no limit."`
	UnlinkedAuctions   bool    `key:"Progression.UnlinkedAuctionHouses" reload:"restart" default:"1" help:"Before patch 1.9, give each city its own auctions."`

	LogExchanges  bool   `key:"LogsDB.Transactions" default:"1" help:"Record trades, mail and auctions in logs_transactions."`
	LogPayments   bool   `key:"LogsDB.Trades" default:"1" help:"Record payments in logs_trade."`
	LogGrants     bool   `key:"LogsDB.GM" default:"1" help:"Record in logs_player what commands give and take."`
	LogMoneyAbove uint32 `key:"LogMoneyTreshold" default:"0" help:"Payments of at most this much copper are left out of logs_trade, unless a command made them."`
}
