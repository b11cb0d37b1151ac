/* The one list of domains, and the lists that follow from it. All that these point to is constant.
 * The lists are returned by value, and work with ARRAY_EACH. */
#ifndef OPTSCOPE_CATALOG_CATALOG_H
#define OPTSCOPE_CATALOG_CATALOG_H

#include "core/domain.h"

enum { CATALOG_LIST_MOST = 48 };

#define CATALOG_LIST(type)                                                                         \
    struct {                                                                                       \
        const type *items[CATALOG_LIST_MOST];                                                      \
        size_t count;                                                                              \
    }

typedef CATALOG_LIST(Format) FormatList;
typedef CATALOG_LIST(Setting) SettingList;
typedef CATALOG_LIST(Tab) TabList;
typedef CATALOG_LIST(View) ViewList;
typedef CATALOG_LIST(LegacyReport) LegacyReportList;

/* Ends with NULL. */
extern const Domain *const catalog_domains[];

/* The two views that are made from every domain. */
extern const View overview_view, inputs_view;

FormatList catalog_formats(void);
SettingList catalog_settings(void);
LegacyReportList catalog_legacy_reports(void);
/* By their positions. */
TabList catalog_tabs(void);
/* Tab by tab. */
ViewList catalog_views(void);

/* These give NULL for an unknown name. */
const View *catalog_find_view(Text name);
const LegacyReport *catalog_find_legacy_report(Text name);

const Tab *catalog_tab_of(const View *view);

#endif
