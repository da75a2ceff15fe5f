//ecs:schedule Steady uses=part deterministic // want `in package part, system Timed reads the clock in time.Now, though its schedule is deterministic`
package steady

import _ "suite/part"
