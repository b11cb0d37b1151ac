#include "catalog/catalog.h"

#include "hotspots/domain.h"
#include "pypy/domain.h"
#include "regexps/domain.h"
#include "remarks/domain.h"
#include "rpython/domain.h"

/* Readers are offered a line in this order. */
const Domain *const catalog_domains[] = {
    [DOMAIN_REMARKS] = &remarks_domain, [DOMAIN_REGEXPS] = &regexps_domain,
    [DOMAIN_PYPY] = &pypy_domain,       [DOMAIN_RPYTHON] = &rpython_domain,
    [DOMAIN_PROFILE] = &profile_domain, [DOMAIN_COUNT] = NULL,
};

static const Tab overview_tab = {
    .name = "Overview",
    .position = 0,
    .views = (const View *const[]){&overview_view, NULL},
    .shows_source = true,
};

static const Tab inputs_tab = {
    .name = "Inputs",
    .position = 8,
    .views = (const View *const[]){&inputs_view, NULL},
};

/* Adds to the list the pointers of `more`, which ends with NULL or is NULL. */
#define ADD_ALL(list, more)                                                                        \
    for (size_t i = 0; (more) && (more)[i]; i++) {                                                 \
        assert((list).count < CATALOG_LIST_MOST);                                                  \
        (list).items[(list).count++] = (more)[i];                                                  \
    }

FormatList catalog_formats(void) {
    FormatList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->formats)
    return list;
}

SettingList catalog_settings(void) {
    SettingList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->settings)
    return list;
}

LegacyReportList catalog_legacy_reports(void) {
    LegacyReportList list = {0};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(list, (*domain)->legacy_reports)
    return list;
}

TabList catalog_tabs(void) {
    TabList all = {{&overview_tab, &inputs_tab}, 2};
    for (const Domain *const *domain = catalog_domains; *domain; domain++)
        ADD_ALL(all, (*domain)->tabs)
    assert(all.count <= TABS_MOST);
    TabList ordered = {.count = all.count};
    ARRAY_EACH(tab, all) {
        size_t position = (*tab)->position;
        assert(position < all.count && !ordered.items[position]);
        ordered.items[position] = *tab;
    }
    return ordered;
}

ViewList catalog_views(void) {
    ViewList list = {0};
    TabList tabs = catalog_tabs();
    ARRAY_EACH(tab, tabs)
        ADD_ALL(list, (*tab)->views)
    return list;
}

const View *catalog_find_view(Text name) {
    ViewList views = catalog_views();
    ARRAY_EACH(view, views)
        if (text_is(name, (*view)->name))
            return *view;
    return NULL;
}

const LegacyReport *catalog_find_legacy_report(Text name) {
    LegacyReportList reports = catalog_legacy_reports();
    ARRAY_EACH(report, reports)
        if (text_is(name, (*report)->name))
            return *report;
    return NULL;
}

const Tab *catalog_tab_of(const View *view) {
    TabList tabs = catalog_tabs();
    ARRAY_EACH(tab, tabs)
        for (const View *const *own = (*tab)->views; *own; own++)
            if (*own == view)
                return *tab;
    assert(false && "every view is in a tab");
    return &overview_tab;
}
