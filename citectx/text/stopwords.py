"""English words that carry no subject matter (a model-written list)."""

STOP_WORDS = frozenset(
    """
    a about above across after again against al all almost along already also although always am among an and another
    any are as at be because been before being below besides between both but by can cannot cf could did do does doing
    done down during each eg either else et etc even ever every few for from further furthermore had has have having he
    hence her here hers herself him himself his how however i ie if in indeed into is it its itself just may me might
    more moreover most much must my myself namely neither nevertheless no nor not now of off often on once only onto or
    other others otherwise our ours ourselves out over own per quite rather same several shall she should since so some
    such than that the their theirs them themselves then there thereby therefore these they this those though through
    thus to too toward towards under until up upon us very via was we well were what when where whereas whether which
    while who whom whose why will with within without would yet you your yours
    """.split()
)
