package world_test

import (
	"slices"
	"testing"

	"github.com/castellan-server/castellan/core/proto/packet"
	"github.com/castellan-server/castellan/core/world"
)

// listener passes on the opcodes of steps and of destructions.
type listener chan packet.Opcode

func (l listener) Send(frame packet.Frame) {
	if frame.Opcode == packet.MsgMoveHeartbeat || frame.Opcode == packet.SMsgDestroyObject {
		l <- frame.Opcode
	}
}

func TestInACrowdEachStepReachesThoseWhoSawItAndPrecedesOtherNews(t *testing.T) {
	const size, step, gone = 100, packet.MsgMoveHeartbeat, packet.SMsgDestroyObject
	s := newStage(t)
	var crowd []*world.Handle
	join := func() listener {
		heard := make(listener, 2*size)
		h := s.Admit(world.NewPlayer(uint32(len(crowd)+1)), heard)
		crowd = append(crowd, h)
		_ = do(h, func(tx *world.Tx, p *world.Player) { tx.Enter(p, nil) })
		return heard
	}
	move := func(tx *world.Tx, p *world.Player) { tx.Relay(&p.Object, &packet.MoveRelay{Op: step, Mover: p.GUID}) }
	var early []listener
	for range size {
		early = append(early, join())
	}
	for _, h := range crowd {
		h.Post(move)
	}
	for _, heard := range early { // nothing more is asked of the map, so the last come by themselves
		for range size - 1 {
			<-heard
		}
	}

	_ = do(crowd[0], move)
	late := join()
	_ = do(crowd[0], func(tx *world.Tx, p *world.Player) {
		move(tx, p)
		tx.Unload(p)
	})
	for heard, want := range map[listener][]packet.Opcode{early[0]: nil, early[1]: {step, step, gone}, late: {step, gone}} {
		var got []packet.Opcode
		for len(heard) > 0 {
			got = append(got, <-heard)
		}
		if !slices.Equal(got, want) {
			t.Errorf("a client got %v, want %v", got, want)
		}
	}
}
