package conf

// Flood holds the limits on what an account's client may send to the world port. Loopback has none.
type Flood struct {
	PacketRate  int `key:"Flood.PacketRate" default:"300" range:"0,1000000" help:"Packets a second from one account, with 30 seconds' worth in hand. A client that sends more is disconnected; 0 is no limit."`
	RequestRate int `key:"Flood.RequestRate" default:"50" range:"0,1000000" help:"Requests a second from one account that may reach a database, with 30 seconds' worth in hand. Further ones wait their turn; 0 is no limit."`
}
