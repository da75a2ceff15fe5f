// Rollback plays a duel between two peers in one process. Each gets the other's
// inputs late, rolls back when it guessed wrong, and both end on one checksum.
package main

import (
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/ecsgen/ecsgen/example/rollback/sim"
	"github.com/ecsgen/ecsgen/runtime/ecs"
)

func main() {
	log.SetFlags(0)
	steps := flag.Int("steps", 600, "how many steps to play")
	delay := flag.Int("delay", 6, "how many steps an input takes to reach the other peer, up to 1000")
	flag.Parse()
	if _, err := duel(os.Stdout, *steps, *delay); err != nil {
		log.Fatal(err)
	}
}

// duel returns the checksum that the peers agree on.
func duel(out io.Writer, steps, delay int) (uint64, error) {
	if steps < 0 || delay < 0 || delay > 1000 {
		return 0, errors.New("give -steps of 0 or more, and a -delay from 0 to 1000")
	}
	var peers [sim.Players]*peer
	for i := range peers {
		p, err := newPeer(i, delay+1, 1+i) // the peers need not have as many workers
		if err != nil {
			return 0, err
		}
		defer p.app.Close()
		peers[i] = p
	}
	rand := ecs.NewRand(2)
	for now := range steps + delay {
		for i := 0; now < steps && i < len(peers); i++ {
			if err := peers[i].advance(nextInput(rand, peers[i].local)); err != nil {
				return 0, err
			}
		}
		for i := 0; now >= delay && i < len(peers); i++ {
			if err := peers[i].receive(peers[1-i].local[now-delay]); err != nil {
				return 0, err
			}
		}
	}
	for _, p := range peers {
		fmt.Fprintf(out, "peer %d: score %v, %d rollbacks, %d steps replayed, checksum %016x\n",
			p.player, *ecs.Resource[sim.Score](p.world), p.rollbacks, p.replayed, p.world.Checksum())
	}
	sum := peers[0].world.Checksum()
	if sum != peers[1].world.Checksum() {
		return 0, errors.New("the peers disagree")
	}
	return sum, nil
}

// nextInput stands in for a player, who mostly keeps the same keys down.
func nextInput(r *ecs.Rand, earlier []sim.Input) sim.Input {
	if n := len(earlier); n > 0 && r.IntN(8) > 0 {
		return earlier[n-1]
	}
	return sim.Input{Steer: int8(r.IntN(3) - 1), Fire: r.IntN(2) == 0}
}
