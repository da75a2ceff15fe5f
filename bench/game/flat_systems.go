package game

// run is the systems as loops over one table after another, with no bounds checks.
func (g *Flat) run(dt float32) {
	flatGravity(g.tables)
	flatWind(g.tables)
	flatSeek(g.tables, dt)
	flatAccelerate(g.tables, dt)
	flatClearForce(g.tables)
	flatDrag(g.tables)
	flatLimitSpeed(g.tables)
	flatMove(g.tables, dt)
	flatWrap(g.tables)
	flatBounce(g.tables)
	flatDriftGoal(g.tables, dt)
	flatAim(g.tables)
	flatTurn(g.tables, dt)
	flatSlowSpin(g.tables)
	flatWrapAngle(g.tables)
	flatRoll(g.tables, dt)
	flatGrow(g.tables, dt)
	flatSquash(g.tables)
	flatHeal(g.tables, dt)
	flatCapHealth(g.tables)
	flatBurn(g.tables, dt)
	flatRecharge(g.tables, dt)
	flatAbsorb(g.tables)
	flatPowerShield(g.tables, dt)
	flatGenerate(g.tables, dt)
	flatThrust(g.tables, dt)
	flatWarm(g.tables, dt)
	flatCool(g.tables, dt)
	flatFriction(g.tables)
	flatBurnFuel(g.tables, dt)
	flatCoolDown(g.tables, dt)
	flatReload(g.tables)
	flatRecoil(g.tables)
	flatFade(g.tables, dt)
	flatGlow(g.tables)
	flatShowHealth(g.tables)
	flatDim(g.tables)
	flatFollow(g.tables, dt)
	flatSink(g.tables, dt)
	flatAge(g.tables)
}

func flatGravity(tables []*table) {
	for _, t := range tables {
		fs, ms := t.force, t.mass
		if len(ms) != len(fs) {
			continue
		}
		for i := range fs {
			f, m := &fs[i], &ms[i]
			f.Y -= 9.8 * m.Kg
		}
	}
}

func flatWind(tables []*table) {
	for _, t := range tables {
		fs, vs := t.force, t.vel
		if len(vs) != len(fs) {
			continue
		}
		for i := range fs {
			f, v := &fs[i], &vs[i]
			f.X += (3 - v.X) * 0.1
			f.Y += (1 - v.Y) * 0.1
		}
	}
}

func flatSeek(tables []*table, dt float32) {
	for _, t := range tables {
		vs, ps, gs := t.vel, t.pos, t.goal
		if len(ps) != len(vs) || len(gs) != len(vs) {
			continue
		}
		for i := range vs {
			v, p, g := &vs[i], &ps[i], &gs[i]
			v.X += (g.X - p.X) * 0.1 * dt
			v.Y += (g.Y - p.Y) * 0.1 * dt
		}
	}
}

func flatAccelerate(tables []*table, dt float32) {
	for _, t := range tables {
		vs, fs := t.vel, t.force
		if len(fs) != len(vs) {
			continue
		}
		for i := range vs {
			v, f := &vs[i], &fs[i]
			v.X += f.X * dt
			v.Y += f.Y * dt
		}
	}
}

func flatClearForce(tables []*table) {
	for _, t := range tables {
		fs := t.force
		for i := range fs {
			f := &fs[i]
			f.X, f.Y = 0, 0
		}
	}
}

func flatDrag(tables []*table) {
	for _, t := range tables {
		vs := t.vel
		for i := range vs {
			v := &vs[i]
			v.X *= 0.99
			v.Y *= 0.99
		}
	}
}

func flatLimitSpeed(tables []*table) {
	for _, t := range tables {
		vs := t.vel
		for i := range vs {
			v := &vs[i]
			v.X = min(max(v.X, -20), 20)
			v.Y = min(max(v.Y, -20), 20)
		}
	}
}

func flatMove(tables []*table, dt float32) {
	for _, t := range tables {
		ps, vs := t.pos, t.vel
		if len(vs) != len(ps) {
			continue
		}
		for i := range ps {
			p, v := &ps[i], &vs[i]
			p.X += v.X * dt
			p.Y += v.Y * dt
		}
	}
}

func flatWrap(tables []*table) {
	for _, t := range tables {
		ps := t.pos
		for i := range ps {
			p := &ps[i]
			if p.X > 100 {
				p.X -= 100
			}
		}
	}
}

func flatBounce(tables []*table) {
	for _, t := range tables {
		vs, ps := t.vel, t.pos
		if len(ps) != len(vs) {
			continue
		}
		for i := range vs {
			v, p := &vs[i], &ps[i]
			if p.Y < 0 {
				v.Y *= -0.5
			}
		}
	}
}

func flatDriftGoal(tables []*table, dt float32) {
	for _, t := range tables {
		gs := t.goal
		for i := range gs {
			g := &gs[i]
			g.X += dt
			g.Y -= dt
		}
	}
}

func flatAim(tables []*table) {
	for _, t := range tables {
		as, ps, gs := t.heading, t.pos, t.goal
		if len(ps) != len(as) || len(gs) != len(as) {
			continue
		}
		for i := range as {
			a, p, g := &as[i], &ps[i], &gs[i]
			a.X = g.X - p.X
			a.Y = g.Y - p.Y
		}
	}
}

func flatTurn(tables []*table, dt float32) {
	for _, t := range tables {
		ss := t.spin
		for i := range ss {
			s := &ss[i]
			s.Angle += s.Rate * dt
		}
	}
}

func flatSlowSpin(tables []*table) {
	for _, t := range tables {
		ss := t.spin
		for i := range ss {
			s := &ss[i]
			s.Rate *= 0.995
		}
	}
}

func flatWrapAngle(tables []*table) {
	for _, t := range tables {
		ss := t.spin
		for i := range ss {
			s := &ss[i]
			if s.Angle > 6.28 {
				s.Angle -= 6.28
			}
		}
	}
}

func flatRoll(tables []*table, dt float32) {
	for _, t := range tables {
		ss, vs := t.spin, t.vel
		if len(vs) != len(ss) {
			continue
		}
		for i := range ss {
			s, v := &ss[i], &vs[i]
			s.Rate += v.X * 0.1 * dt
		}
	}
}

func flatGrow(tables []*table, dt float32) {
	for _, t := range tables {
		ss := t.scale
		for i := range ss {
			s := &ss[i]
			s.X += 0.1 * dt
			s.Y += 0.1 * dt
		}
	}
}

func flatSquash(tables []*table) {
	for _, t := range tables {
		ss, vs := t.scale, t.vel
		if len(vs) != len(ss) {
			continue
		}
		for i := range ss {
			s, v := &ss[i], &vs[i]
			s.X += v.X * 0.001
			s.Y += v.Y * 0.001
		}
	}
}

func flatHeal(tables []*table, dt float32) {
	for _, t := range tables {
		hs := t.health
		for i := range hs {
			h := &hs[i]
			h.Now += 2 * dt
		}
	}
}

func flatCapHealth(tables []*table) {
	for _, t := range tables {
		hs := t.health
		for i := range hs {
			h := &hs[i]
			h.Now = min(h.Now, h.Max)
		}
	}
}

func flatBurn(tables []*table, dt float32) {
	for _, t := range tables {
		hs, heats := t.health, t.heat
		if len(heats) != len(hs) {
			continue
		}
		for i := range hs {
			h, heat := &hs[i], &heats[i]
			h.Now -= heat.Degrees * 0.01 * dt
		}
	}
}

func flatRecharge(tables []*table, dt float32) {
	for _, t := range tables {
		ss := t.shield
		for i := range ss {
			s := &ss[i]
			s.Now += (s.Max - s.Now) * dt
		}
	}
}

func flatAbsorb(tables []*table) {
	for _, t := range tables {
		ss, hs := t.shield, t.health
		if len(hs) != len(ss) {
			continue
		}
		for i := range ss {
			s, h := &ss[i], &hs[i]
			s.Now -= (h.Max - h.Now) * 0.01
		}
	}
}

func flatPowerShield(tables []*table, dt float32) {
	for _, t := range tables {
		es, ss := t.energy, t.shield
		if len(ss) != len(es) {
			continue
		}
		for i := range es {
			e, s := &es[i], &ss[i]
			e.Joules -= (s.Max - s.Now) * 0.1 * dt
		}
	}
}

func flatGenerate(tables []*table, dt float32) {
	for _, t := range tables {
		es := t.energy
		for i := range es {
			e := &es[i]
			e.Joules += 5 * dt
		}
	}
}

func flatThrust(tables []*table, dt float32) {
	for _, t := range tables {
		es, vs := t.energy, t.vel
		if len(vs) != len(es) {
			continue
		}
		for i := range es {
			e, v := &es[i], &vs[i]
			e.Joules -= (v.X*v.X + v.Y*v.Y) * 0.01 * dt
		}
	}
}

func flatWarm(tables []*table, dt float32) {
	for _, t := range tables {
		hs, es := t.heat, t.energy
		if len(es) != len(hs) {
			continue
		}
		for i := range hs {
			h, e := &hs[i], &es[i]
			h.Degrees += e.Joules * 0.05 * dt
		}
	}
}

func flatCool(tables []*table, dt float32) {
	for _, t := range tables {
		hs := t.heat
		for i := range hs {
			h := &hs[i]
			h.Degrees += (20 - h.Degrees) * 0.2 * dt
		}
	}
}

func flatFriction(tables []*table) {
	for _, t := range tables {
		hs, ss := t.heat, t.spin
		if len(ss) != len(hs) {
			continue
		}
		for i := range hs {
			h, s := &hs[i], &ss[i]
			h.Degrees += s.Rate * 0.01
		}
	}
}

func flatBurnFuel(tables []*table, dt float32) {
	for _, t := range tables {
		ms := t.mass
		for i := range ms {
			m := &ms[i]
			m.Kg -= 0.01 * dt
		}
	}
}

func flatCoolDown(tables []*table, dt float32) {
	for _, t := range tables {
		cs := t.cooldown
		for i := range cs {
			c := &cs[i]
			c.Seconds -= dt
		}
	}
}

func flatReload(tables []*table) {
	for _, t := range tables {
		cs := t.cooldown
		for i := range cs {
			c := &cs[i]
			if c.Seconds < 0 {
				c.Seconds += 0.5
			}
		}
	}
}

func flatRecoil(tables []*table) {
	for _, t := range tables {
		vs, as, cs := t.vel, t.heading, t.cooldown
		if len(as) != len(vs) || len(cs) != len(vs) {
			continue
		}
		for i := range vs {
			v, a, c := &vs[i], &as[i], &cs[i]
			v.X -= a.X * c.Seconds * 0.001
			v.Y -= a.Y * c.Seconds * 0.001
		}
	}
}

func flatFade(tables []*table, dt float32) {
	for _, t := range tables {
		cs := t.tint
		for i := range cs {
			c := &cs[i]
			c.A -= 0.2 * dt
		}
	}
}

func flatGlow(tables []*table) {
	for _, t := range tables {
		cs, hs := t.tint, t.heat
		if len(hs) != len(cs) {
			continue
		}
		for i := range cs {
			c, h := &cs[i], &hs[i]
			c.R = h.Degrees * 0.01
		}
	}
}

func flatShowHealth(tables []*table) {
	for _, t := range tables {
		cs, hs := t.tint, t.health
		if len(hs) != len(cs) {
			continue
		}
		for i := range cs {
			c, h := &cs[i], &hs[i]
			c.G = h.Now / h.Max
		}
	}
}

func flatDim(tables []*table) {
	for _, t := range tables {
		cs := t.tint
		for i := range cs {
			c := &cs[i]
			c.R *= 0.99
			c.G *= 0.99
			c.B *= 0.99
		}
	}
}

func flatFollow(tables []*table, dt float32) {
	for _, t := range tables {
		trs, ps := t.trail, t.pos
		if len(ps) != len(trs) {
			continue
		}
		for i := range trs {
			tr, p := &trs[i], &ps[i]
			tr.X += (p.X - tr.X) * 4 * dt
			tr.Y += (p.Y - tr.Y) * 4 * dt
		}
	}
}

func flatSink(tables []*table, dt float32) {
	for _, t := range tables {
		trs := t.trail
		for i := range trs {
			tr := &trs[i]
			tr.Y -= 0.5 * dt
		}
	}
}

func flatAge(tables []*table) {
	for _, t := range tables {
		ls := t.life
		for i := range ls {
			l := &ls[i]
			l.Frames--
		}
	}
}
