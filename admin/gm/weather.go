package gm

import (
	"context"
	"fmt"

	"github.com/castellan-server/castellan/admin/command"
	"github.com/castellan-server/castellan/core/account"
	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/rules/zone"
	"github.com/castellan-server/castellan/core/world"
)

func (g *GM) weatherCommands(r *command.Registry) {
	command.Add(r, command.Spec{Path: "wchange", Level: account.BasicAdmin, Effect: command.ChangesServer,
		Takes: command.TargetAny, NeedsTarget: true, OnSelf: true,
		Summary: "Changes the weather in your zone.", Example: "on Bob wchange 1 0.8"}, g.changeWeather)
}

// WeatherChanged is the result of `wchange`.
type WeatherChanged struct {
	Zone  uint32  `json:"zone"`
	Kind  string  `json:"kind"`
	Grade float32 `json:"grade"`
}

// Text implements command.Result.
func (w WeatherChanged) Text() string {
	return fmt.Sprintf("The weather in zone %d is now %s, of grade %g.", w.Zone, w.Kind, w.Grade)
}

type changeWeather struct {
	Kind  uint32  `help:"0 fine, 1 rain, 2 snow, 3 sandstorm"`
	Grade float32 `help:"from 0, hardly any, to 1"`
}

func (g *GM) changeWeather(ctx context.Context, call command.Call, p changeWeather) (WeatherChanged, error) {
	kinds := []string{packet.WeatherFine: "fine", packet.WeatherRain: "rain", packet.WeatherSnow: "snow", packet.WeatherStorm: "a sandstorm"}
	if !g.Settings.Weather {
		return WeatherChanged{}, command.Fail(command.BadArgument, "There is no weather while ActivateWeather is 0.")
	}
	if p.Kind >= uint32(len(kinds)) || p.Grade < 0 || p.Grade > 1 {
		return WeatherChanged{}, command.Fail(command.BadArgument, "Give a kind from 0 to 3 and a grade from 0 to 1, not %d and %g.", p.Kind, p.Grade)
	}
	at, zoneID, err := g.whereIs(ctx, call.Target)
	if err != nil {
		return WeatherChanged{}, err
	}
	if area := zone.Find(g.World.Content(), g.Terrain, at); area != nil {
		zoneID = area.Zone()
	}
	if zoneID == 0 {
		return WeatherChanged{}, command.Fail(command.NotFound, "There is no terrain to tell which zone %s is in; name a character there.", coordinates(at))
	}
	return WeatherChanged{zoneID, kinds[p.Kind], p.Grade}, g.mapFor(call, at.Map).Call(func(tx *world.Tx) error {
		g.Weather.Set(tx, zoneID, packet.WeatherType(p.Kind), p.Grade)
		return nil
	})
}
