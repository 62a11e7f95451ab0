package keytable

// Give switches an optional key on in t, and clears the keys that it displaces. Its own value is the caller's to set,
// unless the key has a Start.
func (k *Key[T]) Give(t *T) {
	if k.Given(t) {
		return
	}
	wipe(k.Without, t)
	Reset(k.With, t)
	if k.Flag != nil {
		*k.Flag(t) = true
	}
	if k.Start != nil {
		k.Start(t)
	}
}

// Drop switches an optional key off in t, and starts the keys that take its place.
func (k *Key[T]) Drop(t *T) {
	if !k.Given(t) {
		return
	}
	wipe(k.With, t)
	k.reset(t)
	if k.StartWithout != nil {
		k.StartWithout(t)
	}
}

// Reset gives t the values of an object that leaves these keys out.
func Reset[T any](keys []Key[T], t *T) {
	for i := range keys {
		keys[i].reset(t)
	}
}

func (k *Key[T]) reset(t *T) {
	field := k.Field(t)
	field.Set(k.defaultOf(field))
	if k.Flag != nil {
		*k.Flag(t) = false
	}
	Reset(k.Without, t)
}

// wipe zeroes the fields of keys that no longer count, as a reader leaves them.
func wipe[T any](keys []Key[T], t *T) {
	for _, key := range All(keys) {
		key.Field(t).SetZero()
		if key.Flag != nil {
			*key.Flag(t) = false
		}
	}
}

// Match makes t give the key exactly if another does. If that changes t, it takes the other's values for the key and all under it.
func (k *Key[T]) Match(t, other *T) {
	if k.Given(t) == k.Given(other) {
		return
	}
	for _, key := range All([]Key[T]{*k}) {
		key.Field(t).Set(key.Field(other))
		if key.Flag != nil {
			*key.Flag(t) = *key.Flag(other)
		}
	}
}
