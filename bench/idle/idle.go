//go:generate go tool ecsgen

// Package idle is a hundred systems with nothing to do: half run once and
// return, and half match no entity.
package idle

type (
	//ecs:component
	absent struct{ n int }
	//ecs:resource
	still struct{ n int }
)

//ecs:system
func once00(still) {}

//ecs:system
func each00(a *absent, s still) { a.n += s.n }

//ecs:system
func once01(still) {}

//ecs:system
func each01(a *absent, s still) { a.n += s.n }

//ecs:system
func once02(still) {}

//ecs:system
func each02(a *absent, s still) { a.n += s.n }

//ecs:system
func once03(still) {}

//ecs:system
func each03(a *absent, s still) { a.n += s.n }

//ecs:system
func once04(still) {}

//ecs:system
func each04(a *absent, s still) { a.n += s.n }

//ecs:system
func once05(still) {}

//ecs:system
func each05(a *absent, s still) { a.n += s.n }

//ecs:system
func once06(still) {}

//ecs:system
func each06(a *absent, s still) { a.n += s.n }

//ecs:system
func once07(still) {}

//ecs:system
func each07(a *absent, s still) { a.n += s.n }

//ecs:system
func once08(still) {}

//ecs:system
func each08(a *absent, s still) { a.n += s.n }

//ecs:system
func once09(still) {}

//ecs:system
func each09(a *absent, s still) { a.n += s.n }

//ecs:system
func once10(still) {}

//ecs:system
func each10(a *absent, s still) { a.n += s.n }

//ecs:system
func once11(still) {}

//ecs:system
func each11(a *absent, s still) { a.n += s.n }

//ecs:system
func once12(still) {}

//ecs:system
func each12(a *absent, s still) { a.n += s.n }

//ecs:system
func once13(still) {}

//ecs:system
func each13(a *absent, s still) { a.n += s.n }

//ecs:system
func once14(still) {}

//ecs:system
func each14(a *absent, s still) { a.n += s.n }

//ecs:system
func once15(still) {}

//ecs:system
func each15(a *absent, s still) { a.n += s.n }

//ecs:system
func once16(still) {}

//ecs:system
func each16(a *absent, s still) { a.n += s.n }

//ecs:system
func once17(still) {}

//ecs:system
func each17(a *absent, s still) { a.n += s.n }

//ecs:system
func once18(still) {}

//ecs:system
func each18(a *absent, s still) { a.n += s.n }

//ecs:system
func once19(still) {}

//ecs:system
func each19(a *absent, s still) { a.n += s.n }

//ecs:system
func once20(still) {}

//ecs:system
func each20(a *absent, s still) { a.n += s.n }

//ecs:system
func once21(still) {}

//ecs:system
func each21(a *absent, s still) { a.n += s.n }

//ecs:system
func once22(still) {}

//ecs:system
func each22(a *absent, s still) { a.n += s.n }

//ecs:system
func once23(still) {}

//ecs:system
func each23(a *absent, s still) { a.n += s.n }

//ecs:system
func once24(still) {}

//ecs:system
func each24(a *absent, s still) { a.n += s.n }

//ecs:system
func once25(still) {}

//ecs:system
func each25(a *absent, s still) { a.n += s.n }

//ecs:system
func once26(still) {}

//ecs:system
func each26(a *absent, s still) { a.n += s.n }

//ecs:system
func once27(still) {}

//ecs:system
func each27(a *absent, s still) { a.n += s.n }

//ecs:system
func once28(still) {}

//ecs:system
func each28(a *absent, s still) { a.n += s.n }

//ecs:system
func once29(still) {}

//ecs:system
func each29(a *absent, s still) { a.n += s.n }

//ecs:system
func once30(still) {}

//ecs:system
func each30(a *absent, s still) { a.n += s.n }

//ecs:system
func once31(still) {}

//ecs:system
func each31(a *absent, s still) { a.n += s.n }

//ecs:system
func once32(still) {}

//ecs:system
func each32(a *absent, s still) { a.n += s.n }

//ecs:system
func once33(still) {}

//ecs:system
func each33(a *absent, s still) { a.n += s.n }

//ecs:system
func once34(still) {}

//ecs:system
func each34(a *absent, s still) { a.n += s.n }

//ecs:system
func once35(still) {}

//ecs:system
func each35(a *absent, s still) { a.n += s.n }

//ecs:system
func once36(still) {}

//ecs:system
func each36(a *absent, s still) { a.n += s.n }

//ecs:system
func once37(still) {}

//ecs:system
func each37(a *absent, s still) { a.n += s.n }

//ecs:system
func once38(still) {}

//ecs:system
func each38(a *absent, s still) { a.n += s.n }

//ecs:system
func once39(still) {}

//ecs:system
func each39(a *absent, s still) { a.n += s.n }

//ecs:system
func once40(still) {}

//ecs:system
func each40(a *absent, s still) { a.n += s.n }

//ecs:system
func once41(still) {}

//ecs:system
func each41(a *absent, s still) { a.n += s.n }

//ecs:system
func once42(still) {}

//ecs:system
func each42(a *absent, s still) { a.n += s.n }

//ecs:system
func once43(still) {}

//ecs:system
func each43(a *absent, s still) { a.n += s.n }

//ecs:system
func once44(still) {}

//ecs:system
func each44(a *absent, s still) { a.n += s.n }

//ecs:system
func once45(still) {}

//ecs:system
func each45(a *absent, s still) { a.n += s.n }

//ecs:system
func once46(still) {}

//ecs:system
func each46(a *absent, s still) { a.n += s.n }

//ecs:system
func once47(still) {}

//ecs:system
func each47(a *absent, s still) { a.n += s.n }

//ecs:system
func once48(still) {}

//ecs:system
func each48(a *absent, s still) { a.n += s.n }

//ecs:system
func once49(still) {}

//ecs:system
func each49(a *absent, s still) { a.n += s.n }
