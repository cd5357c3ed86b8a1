package session

func instanceRoutes(r routes, c Config) {
	loaded(r, c.Instances.ShowLocks)
	inWorld(r, c.Instances.ResetDungeons)
}
