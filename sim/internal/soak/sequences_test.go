package soak

import (
	"flag"
	"fmt"
	"hash/crc32"
	"math/rand/v2"
	"testing"

	"github.com/flaybench/flaybench/internal/base/keytable"
	"github.com/flaybench/flaybench/internal/tables"
	"github.com/flaybench/flaybench/sim/model"
	"github.com/flaybench/flaybench/sim/replay"
)

var (
	firstRound = flag.Int("first", 0, "the number of each character's first fight")
	rounds     = flag.Int("rounds", 1, "how many fights each character has")
	atlasSize  = flag.Int("atlas", 128, "the edge of the atlas in most fights")
	mostTicks  = flag.Int("ticks", 60, "the length of the longest fight")
)

// drawFight returns a fight, and new dice for its checks.
func drawFight(name string, target *model.Model, round int) (replay.Scene, func() dice) {
	newDice := func() dice {
		return dice{rand.New(rand.NewPCG(uint64(crc32.ChecksumIEEE([]byte(name))), uint64(round)))}
	}
	return newDice().scene(target, *mostTicks), newDice
}

// A fight follows from its name and the flags, so -run repeats it.
func TestRandomFights(t *testing.T) {
	for _, c := range cast() {
		if testing.Short() && c.name != "slab" && c.name != "sleeve" {
			continue
		}
		t.Run(c.name, func(t *testing.T) {
			target := must(c.load())
			for round := *firstRound; round < *firstRound+*rounds; round++ {
				t.Run(fmt.Sprint(round), func(t *testing.T) {
					scene, newDice := drawFight(c.name, target, round)
					if err := checkFight(scene, newDice()); err != nil {
						t.Errorf("%v\n%s%s", err, scene.Preset.Encode(), scene.Script.Encode())
					}
				})
			}
		})
	}
}

func TestDiceDrawEveryKeyOfEveryEvent(t *testing.T) {
	d, drawn := dice{rand.New(rand.NewPCG(1, 1))}, map[string]bool{}
	for _, target := range []*model.Model{nil, dummy()} {
		scene := d.scene(target, *mostTicks)
		for range 1000 {
			e := d.event(scene, 0)
			drawn[e.Type.String()] = true
			for _, key := range keytable.Counting(tables.Event(e.Type).Keys, &e) {
				drawn[e.Type.String()+"."+key.Name] = drawn[e.Type.String()+"."+key.Name] || key.Given(&e)
			}
		}
	}
	for _, kind := range tables.EventTypes() {
		names := []string{kind.String()}
		for _, key := range keytable.All(tables.Event(kind).Keys) {
			names = append(names, kind.String()+"."+key.Name)
		}
		for _, name := range names {
			if !drawn[name] {
				t.Errorf("%s is never drawn", name)
			}
		}
	}
}
