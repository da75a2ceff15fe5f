// Package sim simulates schools of fish that chase targets and avoid an obstacle.
//
// No fish looks at another. Each steers by the sums over the fish of its school
// in its grid cell, so a frame takes time in proportion to their number.
//
//ecs:schedule Schedule
package sim

//go:generate go tool ecsgen -out ../../../generated/boids

// Position is where a boid, a target or an obstacle is.
//
//ecs:component
type Position Vec

// Heading is the direction in which a boid swims. Its length is 1.
//
//ecs:component
type Heading Vec

// School holds the settings that a school's boids have in common.
//
//ecs:component shared
type School struct {
	ID int // below Schools; boids flock only with their own school

	Alignment, Separation, Pursuit float32 // weights of the three urges
	Wariness                       float32 // the distance within which it flees an obstacle
	Speed                          float32
}

// Schools is the number of schools.
const Schools = 2

// Boid is all that a fish is made of.
//
//ecs:bundle
type Boid struct {
	Position Position
	Heading  Heading
	School   School
}

// Boids reads every fish.
//
//ecs:query
type Boids struct {
	Position Position
	Heading  Heading
	School   School
}
