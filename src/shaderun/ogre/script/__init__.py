"""Ogre's script language, apart from what its blocks mean."""

from shaderun.ogre.script.arguments import (
    Arguments as Arguments,
    Attributes as Attributes,
    Log as Log,
    allowed_children as allowed_children,
    apply_attributes as apply_attributes,
    hint as hint,
    ignored as ignored,
    logging_to as logging_to,
    needs_block as needs_block,
)
from shaderun.ogre.script.inheritance import Expander as Expander, Imports as Imports
from shaderun.ogre.script.parser import (
    parse as parse,
    read_so_far as read_so_far,
    words_in as words_in,
)
from shaderun.ogre.script.syntax import (
    Block as Block,
    Import as Import,
    Property as Property,
    Script as Script,
    Word as Word,
)
