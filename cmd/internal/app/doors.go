package app

import "context"

// doorPorts lists the ports of the admin plane.
func (a *App) doorPorts() []portSetting { return nil }

// startDoors gives each of those ports its transport, and starts the console.
func (a *App) startDoors(context.Context) error { return nil }
