package conf

// Threads holds VMaNGOS's sizes of thread pools, of which Castellan has none. GOMAXPROCS limits its cores.
type Threads struct {
	MapThreads     int `key:"MapUpdate.Threads" default:"0" range:"0,1024" help:"Accepted and not needed: each map and instance has a goroutine, and they run on all cores."`
	NetworkThreads int `key:"Network.Threads" default:"1" range:"0,1024" help:"Accepted and not needed: each connection has its own goroutines, and they run on all cores."`
}
