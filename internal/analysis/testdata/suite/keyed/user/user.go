// Package user fills the maps of another, which sorts them by their keys.
package user

import "suite/keyed"

func Fill(a *keyed.Army, u *keyed.Unit) {
	a.Units[u.ID] = u
	a.Lent[2] = &keyed.Lent{ID: 1} // want `may give two values of keyed.Lent in one map the same ID`
	a.Misfiled[2] = &keyed.Misfiled{ID: 1}
}
