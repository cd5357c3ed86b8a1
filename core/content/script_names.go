package content

import "slices"

// ScriptNames returns, by table, the values of script_name that are in use, in order.
func (c *Catalog) ScriptNames() map[string][]string {
	return map[string][]string{
		"creature_template":    namesIn(c.CreatureTemplates, func(r *Creature) string { return r.Script }),
		"gameobject_template":  namesIn(c.ObjectTemplates, func(r *Object) string { return r.Script }),
		"map_template":         namesIn(c.Maps, func(r *Map) string { return r.Script }),
		"areatrigger_template": namesIn(c.AreaTriggers, func(r *AreaTrigger) string { return r.Script }),
	}
}

func namesIn[T any](rows map[uint32]*T, name func(*T) string) (names []string) {
	for _, row := range rows {
		if n := name(row); n != "" {
			names = append(names, n)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}
