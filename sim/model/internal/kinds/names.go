package kinds

import (
	"regexp"
	"slices"
	"strings"

	"github.com/flaybench/flaybench/sim/mesh"
)

// words is a name cut up, in lower case: "mixamorig:LeftHand2" is left, hand, 2.
type words []string

var (
	caseBreaks = regexp.MustCompile(`(\p{Ll})(\p{Lu})|(\p{Lu})(\p{Lu}\p{Ll}\p{Ll})`)
	runs       = regexp.MustCompile(`\pL+|\d+`)
)

func split(name string) words {
	const longest = 200
	name = name[strings.LastIndexAny(name, ":|")+1:]
	name = caseBreaks.ReplaceAllString(name[:min(len(name), longest)], "$1$3 $2$4")
	return runs.FindAllString(strings.ToLower(name), -1)
}

// vocabulary is a set of words, each of which may also end in s. One written
// with a leading * may also end a longer word, as in "longsword".
type vocabulary struct {
	whole   map[string]bool
	endings []string
}

func newVocabulary(list string) vocabulary {
	v := vocabulary{whole: map[string]bool{}}
	for word := range strings.FieldsSeq(list) {
		word, mayEnd := strings.CutPrefix(word, "*")
		v.whole[word], v.whole[word+"s"] = true, true
		if mayEnd {
			v.endings = append(v.endings, word, word+"s")
		}
	}
	return v
}

func (v vocabulary) has(word string) bool {
	return v.whole[word] || slices.ContainsFunc(v.endings, func(ending string) bool { return strings.HasSuffix(word, ending) })
}

func (w words) mention(v vocabulary) bool { return slices.ContainsFunc(w, v.has) }

var (
	// bodyWords may also say where a thing is worn, as in "Armor_Chest".
	bodyWords = newVocabulary(`body skin flesh head face neck torso chest belly hip pelvis spine shoulder *forearm upperarm arm hand
		finger thumb claw leg thigh shin calf foot feet toe tail wing limb`)
	skinWords   = newVocabulary(`skin flesh`)
	handWords   = newVocabulary(`hand lefthand righthand lhand rhand palm wrist`)
	socketWords = newVocabulary(`*slot *socket attach attachment grip hold holder held`)
	// proxyWords mark shapes that are there for physics or shadows.
	proxyWords = newVocabulary(`ucx ubx ucp usp *collider *collision colonly convcolonly hitbox hitboxes hurtbox shadowcaster`)

	kindWords = [mesh.KindCount]vocabulary{
		mesh.Cloth: newVocabulary(`*cloth clothes clothing fabric outfit garment costume uniform suit jumpsuit bodysuit *shirt
			blouse *sweater hoodie jumper tunic *jacket coat overcoat raincoat trenchcoat waistcoat vest tops bottoms *trouser pant
			*pants jeans shorts legging breeches overalls skirt kilt dress dresses gown robe kimono tabard apron poncho cape cloak
			mantle hood cowl scarf sash bandana hat cap beanie beret turban headwear *glove mitten sleeve sock stocking shoe boot
			sneaker sandal footwear belt underwear bra bikini`),
		mesh.Armor: newVocabulary(`*armor *armour *helmet helm visor plate breastplate chestplate backplate faceplate cuirass mail
			chainmail platemail pauldron spaulder gauntlet bracer vambrace greave sabaton gorget tasset kevlar kneepad shoulderpad`),
		mesh.Prop: newVocabulary(`prop item *weapon wpn *sword sabre saber katana rapier scimitar dagger knife knives machete
			cleaver axe battleaxe greataxe pickaxe hatchet *hammer mace club baton spear lance pike halberd scythe trident staff wand
			bow crossbow longbow arrow quiver *shield buckler scabbard sheath holster gun handgun shotgun machinegun minigun *pistol
			revolver *rifle smg musket blaster launcher grenade bomb magazine ammo torch lantern flashlight shovel crowbar wrench book
			spellbook bottle mug backpack`),
		mesh.Passable: newVocabulary(`hair haircard haircut hairstyle hairdo wig *ponytail pigtail braid bangs *beard moustache
			mustache sideburn whisker brow *eyebrow lash lashes eyelash eyelashes eyeline tearline glass *glasses spectacles goggles
			lens lenses *outline`),
	}
)

// verdict is the kind that a name stands for, if it says any.
type verdict struct {
	kind  mesh.Kind
	given bool
}

func (v verdict) or(other verdict) verdict {
	if v.given {
		return v
	}
	return other
}

func (v verdict) is(kind mesh.Kind) bool { return v.given && v.kind == kind }

// verdict goes by the last word that names a thing: a "sword belt" is a belt.
func (w words) verdict() verdict {
	for i, word := range slices.Backward(w) {
		// Variants of a thing are called skins too, but with a number.
		numbered := i+1 < len(w) && isNumber(w[i+1])
		if skinWords.has(word) && !numbered {
			return verdict{mesh.Flesh, true}
		}
		for kind, vocabulary := range kindWords {
			if vocabulary.has(word) {
				return verdict{mesh.Kind(kind), true}
			}
		}
	}
	return verdict{mesh.Flesh, w.mention(bodyWords)}
}

func isNumber(word string) bool { return word[0] >= '0' && word[0] <= '9' }

// dropCommonStart takes the character's own name, such as "Axe_Warrior", off
// the names that all begin with it. Each keeps a word that is not a number.
func dropCommonStart(names []words) {
	common := len(names[0])
	several := false
	for _, name := range names {
		several = several || !slices.Equal(name, names[0])
		lastWord := len(name) - 1
		for lastWord > 0 && (isNumber(name[lastWord]) || len(name[lastWord]) == 1) {
			lastWord--
		}
		common = max(min(common, lastWord), 0)
		for !slices.Equal(name[:common], names[0][:common]) {
			common--
		}
	}
	for i := 0; several && i < len(names); i++ {
		names[i] = names[i][common:]
	}
}
